"""JupyterHub for one class on one Linux server. See docs/teacher/jupyterhub.md.

People log in with their accounts on the server. Each learner works in a folder that
only they can change, and that only they and the teachers can read.
"""

import grp
import os
import pwd
import sys
from importlib.util import find_spec
from pathlib import Path

LANGUAGE = os.environ.get("GOMOKU_LESSON_LANG", "en")
WORK = Path(os.environ.get("GOMOKU_WORK", "/srv/gomoku/work"))
LEARNERS = "gomoku-learners"
TEACHERS = "gomoku-teachers"
PROGRAMS = Path(sys.executable).parent
# The course's kernel, and the language of JupyterLab's menus.
PACKAGE = Path(find_spec("gomoku_lesson").origin).parent
JUPYTER_FILES = PACKAGE / "classroom" / "course" / "jupyter"

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Passwords must not cross the network in the clear: put an HTTPS proxy in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allowed_groups = {LEARNERS, TEACHERS}
c.Authenticator.blocked_users = {"root"}
# Nobody is a hub administrator. Marking runs learners' code as the teacher, and it
# would inherit the power to enter every learner's server.

# The handout runs as the learner, not as root, and never replaces a file.
START = 'gomoku-lesson handout "$COURSE" $EDITION; exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["/bin/sh", "-c", START, "start-course"]
c.Spawner.disable_user_config = True
c.Spawner.environment = {
    "PATH": f"{PROGRAMS}:/usr/local/bin:/usr/bin:/bin",
    "GOMOKU_LESSON_LANG": LANGUAGE,
    "JUPYTER_PATH": str(JUPYTER_FILES),
    "JUPYTER_CONFIG_PATH": str(JUPYTER_FILES / LANGUAGE),
    "OPENBLAS_NUM_THREADS": "1",  # Or every kernel starts a thread for each core.
}
c.Spawner.args = [
    # Any account could listen to a kernel's TCP ports. Its socket files are private.
    "--KernelManager.transport=ipc",
    # Every lesson that was opened keeps a kernel. Free its memory after an idle hour.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=3600",
    "--LabApp.extension_manager=readonly",
]
# A class logs in all at once, which takes a small server longer than the usual 30 s.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300


def choose_folder(spawner):
    """Give a learner a folder under WORK, and a teacher the solutions in their home."""
    account = pwd.getpwnam(spawner.user.name)
    teachers = grp.getgrnam(TEACHERS).gr_gid
    is_teacher = teachers in os.getgrouplist(account.pw_name, account.pw_gid)
    if is_teacher:
        folder = Path(account.pw_dir) / "gomoku-lessons-solutions"
    else:
        # Only root can write in WORK, so nobody can have put a link here.
        folder = WORK / account.pw_name
        folder.mkdir(mode=0o700, exist_ok=True)
        os.chown(folder, account.pw_uid, teachers)
        folder.chmod(0o2750)
    spawner.notebook_dir = str(folder)
    # After the first login, JupyterLab reopens what was open last time.
    has_begun = os.path.lexists(folder / "00_play.ipynb")
    spawner.default_url = "/lab" if has_begun else "/lab/tree/00_play.ipynb"
    spawner.environment = {
        **spawner.environment,
        "COURSE": str(folder),
        "EDITION": "--solutions" if is_teacher else "",
        # Shorter than the default, as the path of a socket file has a length limit.
        "JUPYTER_RUNTIME_DIR": f"{account.pw_dir}/.jupyter-run",
    }


c.Spawner.pre_spawn_hook = choose_folder
