"""`sklnc update`."""

import click


@click.command()
def update() -> None:
    """Download the titles of the lncRNA literature, or top them up.

    They come from Europe PMC, and are kept in $SKLNC_DATA, or else in your cache folder. The query
    is fixed, and holds nothing of yours. A download that was interrupted is resumed.
    """
    from sklnc.datasets import ReadLog, update_papers

    log = ReadLog()
    update_papers(log=log)
    click.echo("\n".join(log.headlines()))
