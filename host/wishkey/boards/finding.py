"""Which of the attached boards a command takes when no port is named, or why there is none."""

from wishkey.boards import bootsel
from wishkey.boards.bootsel import Drive
from wishkey.boards.serial_status import check_port, listen
from wishkey.refusal import Refusal
from wishkey.usb import ports


def key_ports() -> list[str]:
    """Return each Pico, and each ESP32 that says it is a key. Any other may be anybody's."""
    esp32s = ports.ports_that(lambda ids: ids == ports.ESP32_USB_ID)
    return [*ports.ports_that(ports.is_pico), *filter(listen, esp32s)]


def boards_to_flash(chip: str | None) -> list[Drive | str]:
    """Return every board, or those with a model's `chip`. Flashing asks about each ESP32.

    They come last, so that those questions take no answer that a script meant for a Pico.
    """
    picos: list[Drive | str] = [*bootsel.drives(), *ports.ports_that(ports.is_pico)]
    esp32s: list[Drive | str] = [*ports.ports_that(ports.is_esp32)]
    return {"rp2": picos, "esp32": esp32s, None: picos + esp32s}[chip]


def why_no_key() -> Refusal:
    for port in ports.ports_that(ports.is_esp32):
        if ports.has_micropython(ports.usb_id(port)):
            check_port(port)
        return Refusal("esp32_not_a_key", port=port)
    return why_no_board()


def why_no_board() -> Refusal:
    if others := ports.ports_that(ports.is_other_pico):
        return Refusal("board_no_micropython", port=others[0])
    if bootsel.has_unmounted_drive():
        return Refusal("drive_not_mounted")
    if bridges := ports.ports_that(ports.is_bridge):
        return Refusal("board_on_bridge", port=bridges[0])
    return Refusal("no_board")
