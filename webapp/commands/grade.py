import click


@click.command(hidden=True)
def grade() -> None:
    raise click.ClickException("This command is not built yet.")
