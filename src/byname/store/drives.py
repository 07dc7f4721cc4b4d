"""Telling a network drive from a local one."""

from pathlib import PurePath

_NETWORK_TYPES = (
    "nfs", "cifs", "smb", "afp", "afs", "9p", "ceph", "lustre", "gpfs", "beegfs", "glusterfs",
    "sshfs", "rclone", "davfs", "webdav",
)  # fmt: skip


def is_on_network(path: PurePath) -> bool:
    """Returns whether an absolute, resolved path lies on a drive that another machine serves."""
    from psutil import disk_partitions

    if path.drive.startswith("\\\\"):
        return not path.drive.endswith(":")  # which \\?\C: does
    drives = [d for d in disk_partitions(all=True) if path.is_relative_to(d.mountpoint)]
    drive = max(reversed(drives), key=lambda d: len(d.mountpoint), default=None)
    return drive is not None and (
        drive.fstype.removeprefix("fuse.").startswith(_NETWORK_TYPES)
        or "remote" in drive.opts.split(",")
    )
