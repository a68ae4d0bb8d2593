"""The laptop's end of an emulated Pico's USB: its frames, its reading, and its sleep.

The start-of-frame interrupt is not modelled, only the frame number.
"""

from collections.abc import Callable

from rp2040py.device.base_device import BaseDevice
from rp2040py.peripherals import usb as registers

_FRAME_NS = 1_000_000
_SUSPEND_NS = 3 * _FRAME_NS  # of silence, before the chip calls the bus suspended

# rp2040py does not let the driver clear this flag, so its interrupt would never end.
registers.SIE_WRITECLEAR_MASK |= registers.SIE_SUSPENDED


class UsbHost:
    """Unless it is `present`, the cable carries only power."""

    def __init__(
        self, device: BaseDevice, on_bytes: Callable[[bytes | bytearray], None], present: bool
    ) -> None:
        usb, clock = device.mcu.usb_ctrl, device.simulator.clock
        self._usb, self._cdc, self._clock, self._on_bytes = usb, device.cdc, clock, on_bytes
        self._is_asleep, self._is_reading = False, True
        self._held_read: tuple[int, int] | None = None
        self._unfinished: list[tuple[int, bool]] = []  # transfers, by endpoint and direction
        self._unread = bytearray()
        self._next_frame = clock.create_alarm(self._start_frame)
        self._silence = clock.create_alarm(lambda: self._signal(registers.SIE_SUSPENDED))

        assert usb.on_endpoint_read is not None and usb.on_reset is not None
        self._answer_read, self._forget_device = usb.on_endpoint_read, usb.on_reset
        self._finish = usb._indicate_buffer_ready
        usb.on_endpoint_read, usb.on_reset = self._on_read, self._on_reset
        usb._indicate_buffer_ready = self._on_transfer  # type: ignore[method-assign]
        self._cdc.on_serial_data = self._on_serial_data
        if present:
            self._start_frame()
        else:
            usb.on_usb_enabled = None

    @property
    def is_open(self) -> bool:
        return bool(self._cdc._initialized)

    def feed(self, to_send: bytearray) -> None:
        """Take from `to_send` as much as the board can be given now."""
        cdc = self._cdc
        if self._is_asleep or not self.is_open:
            return
        while to_send and not cdc.tx_fifo.full:
            cdc.send_serial_byte(to_send.pop(0))
        if self._held_read and not cdc.tx_fifo.empty:
            read, self._held_read = self._held_read, None
            self._answer_read(*read)

    def stop_reading(self) -> None:
        self._is_reading = False

    def suspend(self) -> None:
        self._is_asleep, self._is_reading = True, False
        self._next_frame.cancel()
        self._silence.schedule(_SUSPEND_NS)

    def wake(self, reset_bus: bool) -> None:
        self._is_asleep, self._is_reading = False, True
        self._mark_packet(is_waiting=False)
        self._silence.cancel()
        self._next_frame.schedule(_FRAME_NS)
        if reset_bus:
            self._on_reset()
            self._usb.reset_device()
            return
        self._signal(registers.SIE_RESUME)
        self._on_bytes(self._unread)
        self._unread.clear()
        while self._unfinished:
            self._finish(*self._unfinished.pop(0))

    def _start_frame(self) -> None:
        self._usb._sof_frame_number = int(self._clock.nanos // _FRAME_NS)
        self._next_frame.schedule(_FRAME_NS - self._clock.nanos % _FRAME_NS)

    def _signal(self, status: int) -> None:
        self._usb._sie_status |= status
        self._usb._sie_status_updated()

    def _on_read(self, endpoint: int, size: int) -> None:
        """Leave a read unanswered until there is data, as a real host does.

        Answered at once, empty reads flood the processor with interrupts.
        """
        if endpoint == self._cdc._out_endpoint and (self._is_asleep or self._cdc.tx_fifo.empty):
            self._held_read = endpoint, size
        else:
            self._answer_read(endpoint, size)

    def _on_transfer(self, endpoint: int, out: bool) -> None:
        if self._is_reading or out or endpoint != self._cdc._in_endpoint:
            self._finish(endpoint, out)
        else:
            self._unfinished.append((endpoint, out))
            self._mark_packet(is_waiting=True)

    def _mark_packet(self, is_waiting: bool) -> None:
        """Show a packet as available until it is taken: rp2040py clears that flag at once."""
        memory, flag = self._usb.rp2040.usb_dpram, registers.USB_BUF_CTRL_AVAILABLE >> 8
        at = registers.EP0_IN_BUFFER_CONTROL + 8 * self._cdc._in_endpoint + 1
        memory[at] = memory[at] | flag if is_waiting else memory[at] & ~flag

    def _on_serial_data(self, data: bytes | bytearray) -> None:
        if self._is_reading:
            self._on_bytes(data)
        else:
            self._unread += data

    def _on_reset(self) -> None:
        self._held_read = None
        self._unfinished.clear()
        self._unread.clear()
        self._forget_device()
