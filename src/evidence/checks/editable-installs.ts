/**
 * An editable install names the project's real folder, so a script would import today's code on
 * every side. Python loads this module as it starts, and it points such paths at the copy.
 */
export const siteCustomize = (project: string, copy: string) => `\
import os, sys

def moved(path):
    real = os.path.realpath(path) + os.sep
    project, installed = ${JSON.stringify(project)} + os.sep, os.path.realpath(sys.prefix) + os.sep
    if not real.startswith(project) or real.startswith(installed):
        return path
    return os.path.normpath(os.path.join(${JSON.stringify(copy)}, real[len(project):]))

sys.path[:] = [moved(path) for path in sys.path if path != os.path.dirname(__file__)]
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__") and hasattr(module, "MAPPING"):
        module.MAPPING.update({key: moved(path) for key, path in module.MAPPING.items()})

# This module hides the installation's own, which Homebrew's Python needs.
own = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = own
`;
