import click


@click.command(hidden=True)
def teach() -> None:
    raise click.ClickException("This command is not built yet.")
