import click


@click.command(hidden=True)
def strategy() -> None:
    raise click.ClickException("This command is not built yet.")
