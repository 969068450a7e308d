"""This module has the command that lists and restores backups."""

from pathlib import Path

import click

from egolink_desktop.cli.common import PATH, print_table, study_argument


@click.command()
@study_argument
@click.argument("backup", metavar="[BACKUP]", type=PATH, required=False)
def restore(study_path: Path, backup: Path | None) -> None:
    """Put a backup in the study's place, or list its backups."""
    from egolink_desktop.review import backups, restoring

    if backup is None:
        found = backups.backups_of(study_path, with_damaged=True)
        print_table([(f"{each.made.astimezone():%Y-%m-%d %H:%M:%S}", each.path) for each in found])
        return
    backup = backups.find_backup(study_path, backup)
    kept = restoring.restore(study_path, backup)
    click.echo(f"Restored {backup.name}." + (f" The file that it replaced is kept as {kept}" if kept else ""))


COMMANDS = (restore,)
