import subprocess


def family_of(pid):
    """A process and its children."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid="], text=True)
    pairs = [map(int, line.split()) for line in table.splitlines()]
    return [pid, *(child for child, parent in pairs if parent == pid)]
