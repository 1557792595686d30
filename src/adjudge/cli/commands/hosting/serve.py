"""`adjudge serve`: the shared table in the browser."""

import gc
import signal
import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress
from time import sleep

from adjudge.cli.drawing.terminal import say
from adjudge.cli.options import data_folder
from adjudge.web.server import running
from adjudge.web.services import Services


def _keep_pauses_short() -> None:
    """Every battle waits while Python looks for garbage, and while one thread holds the interpreter."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 100)
    sys.setswitchinterval(0.001)


def _say_who_can_reach(services: Services) -> None:
    settings = services.settings
    if not (settings.public_url or settings.lan):
        say("Only this machine can reach it. Start it with --lan to let phones join.")
        return
    say("Invitations lead players to ", (services.shared_url, "bold"), ".")
    if others := [each for each in settings.addresses_on_offer if each != services.lan_address]:
        named = ", ".join(f"{each} ({settings.networks[each]})" for each in others)
        say(f"If phones cannot reach that, choose another address under Invite: {named}.")
    if settings.public_url:
        say(f"Point your proxy or tunnel at {settings.url}. Only the page is open without a link.")
        if settings.public_url.startswith("http:"):
            say(("That address is plain HTTP, so anybody on the way can read the links. Use HTTPS.", "bold"))


def run(args: Namespace) -> int:
    folder = data_folder(args.data)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    serving = running(folder, port=args.port, lan=args.lan, public_url=args.public_url)
    with suppress(KeyboardInterrupt), serving as site:
        _keep_pauses_short()
        if args.new_tokens:
            site.services.replace_tokens(seats=True)
            say("No earlier link works now. Each seat has a new one under Invite.")
        link = site.services.master_link
        say("The table is ready. This link is the game master's, so keep it to yourself:")
        print(f"  {link}", flush=True)  # never wrapped, so that it can be clicked
        _say_who_can_reach(site.services)
        say((f"Battles are kept in {folder}. Ctrl-C stops the server.", "dim"))
        if not args.no_browser:
            webbrowser.open(link)
        while site.thread.is_alive():
            sleep(0.5)  # after Ctrl-C in `join`, Python takes the thread for finished and exits under it
    return 0
