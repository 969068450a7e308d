"""The command that lists and restores backups."""

from pathlib import Path

import click

from egolink_desktop.cli.common import PATH, print_table, study_argument
from egolink_desktop.model.errors import UserError


@click.command()
@study_argument
@click.argument("backup", metavar="[BACKUP]", type=PATH, required=False)
def restore(study_path: Path, backup: Path | None) -> None:
    """Put a backup in the study's place, or list its backups."""
    from egolink_desktop.review import restoring
    from egolink_desktop.study import backups

    if backup is None:
        found = backups.list_backups(study_path)
        if not found:
            raise UserError("this study has no backups").at(study_path)
        print_table([(f"{each.made.astimezone():%Y-%m-%d %H:%M:%S}", each.path) for each in found])
        return
    if not backup.exists() and (named := backups.backup_folder(study_path) / backup).exists():
        backup = named
    kept = restoring.restore(study_path, backup)
    click.echo(f"Restored {backup.name}." + (f" The file that it replaced is kept as {kept}" if kept else ""))


COMMANDS = (restore,)
