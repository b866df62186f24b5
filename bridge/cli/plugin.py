from bridge.cli.arguments import Options
from bridge.local import plugin
from parsers.printing import printable


def run(options: Options) -> int:
    if options.step == "serve":
        from bridge.plugin.serve import serve

        serve()
    elif options.step == "install":
        where = printable(str(plugin.install()))
        print(f"The plugin is installed in {where}. Open a module in VASSAL anew, and it has a Referee button.")
    elif options.step == "uninstall":
        print("The plugin is removed." if plugin.uninstall() else "The plugin was not installed.")
    else:
        print(printable(plugin.status().text))
    return 0
