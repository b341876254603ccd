"""Put a finished build into the site's folder, and touch nothing there that is not ours."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fitbook.run.files import visible_files
from fitbook.site.project import ProjectError
from fitbook.web.assets import FOLDER

_LIST = f"{FOLDER}/files.txt"  # every file that the last build wrote


def refuse_a_strangers_folder(site: Path) -> None:
    if site.is_file() or (any(visible_files(site)) and not (site / FOLDER).is_dir()):
        raise ProjectError(
            f"{site} holds files that are not a Fitbook site; "
            "build into an empty folder, and add your own files afterwards"
        )


@contextmanager
def workshop_in(site: Path) -> Iterator[Path]:
    """Inside the site, which may be a disk of its own, so that moving a file there is instant."""
    is_new, workshop = not site.exists(), site / f".fitbook-{os.urandom(4).hex()}"
    workshop.mkdir(parents=True)
    try:
        yield workshop
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
        if is_new and not any(site.iterdir()):
            site.rmdir()


def publish(built: Path, site: Path) -> None:
    """All of it or, if one file cannot be moved, none."""
    names = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
    (built / _LIST).write_text("\n".join(sorted(names)), encoding="utf-8")
    ours = _written_before(site, names) | {_LIST}
    changed = [name for name in {*names, _LIST} if not _same(built / name, site / name)]
    if theirs := sorted(name for name in changed if name not in ours and (site / name).is_file()):
        raise ProjectError(f"{site / theirs[0]} is not ours, and is in the way; move it")

    gone = {name for name in ours - names - {_LIST} if (site / name).is_file()}
    with ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            undo.callback(target.rename, source)

        # Pages go last, so that none is served before the files that it needs.
        for name in [*sorted(changed, key=lambda name: name.endswith(".html")), *gone]:
            try:
                if (site / name).is_file():
                    move(site / name, built.with_name("old") / name)
                if name not in gone:
                    move(built / name, site / name)
            except PermissionError as error:  # its own words name our temporary folder
                reason = f"{error.strerror}; close any program that holds it open"
                raise ProjectError(f"cannot write {site / name}: {reason}") from None
        undo.pop_all()
    for folder in sorted(
        {folder for name in gone for folder in Path(name).parents[:-1]}, reverse=True
    ):
        with suppress(OSError):  # it holds something else
            (site / folder).rmdir()


def _written_before(site: Path, names: set[str]) -> set[str]:
    if (site / _LIST).is_file():
        listed = (site / _LIST).read_text(encoding="utf-8").splitlines()
        return {name for name in listed if (site / name).resolve().is_relative_to(site)}
    # `mkdocs build` leaves no list. What has the name of one of our files is ours, at the least.
    return names | {path.relative_to(site).as_posix() for path in visible_files(site / FOLDER)}


def _same(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)
