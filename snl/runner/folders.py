"""Putting a run's files into a folder, so that nothing of the user's is lost.

`.saved/NAME.json` there records what each run wrote, with checksums. A run may replace or remove a file only if a
record holds it unchanged. It takes the place of every earlier run with which it shares a file.
"""

import json
import shutil
import signal
from collections.abc import Collection, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

RECORDS = ".saved"


def check_writable(folder: Path) -> None:
    nearest = next(each for each in (folder.resolve(), *folder.resolve().parents) if each.exists())
    if not nearest.is_dir():
        raise ValueError(f"{folder} cannot be a folder for the results, because a file is in the way.")
    try:
        TemporaryFile(dir=nearest).close()
    except OSError:
        raise ValueError(f"{folder} cannot be written to. Choose another folder for the results.") from None


def records(out: Path) -> dict[str, dict[str, str]]:
    """For each earlier run into `out`, the checksum of each file that it wrote."""
    found = {}
    for path in sorted(out.glob(f"{RECORDS}/*.json")):
        try:
            found[path.stem] = dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError):
            raise ValueError(f"{path}, the record of an earlier run, is damaged. Restore it or delete it.") from None
    return found


def keep(
    out: Path, run: str, files: Mapping[str, bytes], *, ours: Collection[str] = (), inputs: Collection[Path] = ()
) -> None:
    """Write all of `files` or none. Those in `ours` may be replaced even if changed, and `inputs` never."""
    earlier = {name: record for name, record in records(out).items() if name == run or record.keys() & files.keys()}
    written = {name: checksum for record in earlier.values() for name, checksum in record.items()}
    read = [path for path in map(out.joinpath, {*files, *written}) if path.exists() and any(map(path.samefile, inputs))]

    for name, content in files.items():
        path = out / name
        check_writable(path.parent)
        if (path.exists() or path.is_symlink()) and _checksum(path) != sha256(content).hexdigest():
            if path in read:
                raise ValueError(f"This run would overwrite its own input, {path}. Choose another folder.")
            if not path.is_file() or not (name in ours or _checksum(path) == written.get(name)):
                why = "it has been changed since an earlier run wrote it" if name in written else "no run here wrote it"
                raise ValueError(
                    f"{path} is in the way: {why}. Move it, or choose another folder. Nothing was written."
                )

    # A notebook that is run in place is its own source, and no product of the run.
    record = {name: sha256(files[name]).hexdigest() for name in files if not (name in ours and name.endswith(".ipynb"))}
    listing = {f"{RECORDS}/{run}.json": f"{json.dumps(record, indent=1)}\n".encode()} if record else {}
    stale = [out / name for name in written if name not in files and _checksum(out / name) == written[name]]
    stale += [out / RECORDS / f"{name}.json" for name in earlier if not (name == run and record)]
    _swap_in(out, {**files, **listing}, [path for path in stale if path not in read])


def _checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() else ""


def _swap_in(out: Path, files: Mapping[str, bytes], stale: list[Path]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".part-", dir=out) as scratch:
        for number, (name, content) in enumerate(files.items()):
            Path(scratch, str(number)).write_bytes(content)
            (out / name).parent.mkdir(parents=True, exist_ok=True)
        # What is left takes a moment, and half of it would be worse than all or none.
        handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in (signal.SIGINT, signal.SIGTERM)}
        try:
            for number, name in enumerate(files):
                shutil.move(Path(scratch, str(number)), out / name)
            for path in stale:
                path.unlink(missing_ok=True)
        finally:
            for stop, handler in handlers.items():
                signal.signal(stop, handler)
