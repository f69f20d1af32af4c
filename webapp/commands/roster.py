import click


@click.command(hidden=True)
def roster() -> None:
    raise click.ClickException("This command is not built yet.")
