"""The server itself: the address in its invitations, and the game master's token."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adjudge.core.errors import BadInput
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body
from adjudge.web.security.access import MASTER_ONLY, TheServices

router = APIRouter(prefix="/server", tags=["server"], dependencies=MASTER_ONLY)


class AddressChoice(Body):
    address: str


class Replacing(Body):
    seats: Annotated[bool, Field(description="Replace every seat's token too")] = True


@router.get("")
def show_server(services: TheServices) -> Json[answers.Server]:
    """The `url` to which invitations lead, and the addresses of this machine that they could use."""
    networks, chosen = services.settings.networks, services.lan_address
    addresses = [
        {"address": address, "network": networks.get(address, ""), "chosen": address == chosen}
        for address in services.settings.addresses_on_offer
    ]
    return Json({"url": f"{services.shared_url}/", "addresses": addresses})


@router.patch("")
def choose_address(body: AddressChoice, services: TheServices) -> Json[answers.Server]:
    """Choose the address in links and QR codes. It is kept for as long as the machine has it."""
    offered = services.settings.addresses_on_offer
    if body.address not in offered:
        choice = f"one of {', '.join(offered)}" if offered else "chosen only with --lan, and no --public-url"
        raise BadInput(f"can be {choice}", "address")
    services.choose_address(body.address)
    return show_server(services)


@router.post("/token")
def replace_master_token(body: Replacing, services: TheServices) -> Json[answers.MasterLink]:
    """A new token for the game master. Whoever had the old one could read the seats' tokens too."""
    token = services.replace_tokens(seats=body.seats)
    return Json({"token": token, "link": services.master_link})
