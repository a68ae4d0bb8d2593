# Included in rp2040py's processor by build.py. Each function does in C what rp2040py does through
# a Python call on most instructions, and hands the rare cases back to it.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from rp2040py.native._pio cimport RPPIO
from rp2040py.native._simulation_clock cimport SimulationClock

cdef enum:
    FLASH = 0x10000000
    FLASH_SIZE = 16 * 1024 * 1024
    RAM = 0x20000000
    RAM_SIZE = 264 * 1024
    CYCLE_NS = 8

# The hardware divider, which MicroPython uses to look up every name. Its state is kept after the
# processor's 16 registers, since the other compiled modules fix the processor's fields.
cdef enum:
    DIVIDEND = 16
    DIVISOR, QUOTIENT, REMAINDER, DIVIDER_STATUS
cdef enum:
    READY = 1
    DIRTY = 2
cdef uint32_t DIVIDER = 0xD0000060U  # the operands unsigned, then signed, then the rest as above
cdef uint32_t TIMER_HIGH = 0x40054024U, TIMER_LOW = 0x40054028U


cdef inline uint32_t u32(long long n) noexcept:
    return <uint32_t> n


cdef inline int s32(long long n) noexcept:
    return <int> n


cdef inline uint8_t *in_ram(CortexM0Core core, uint32_t address) noexcept:
    cdef uint32_t offset = address - RAM
    return &core.rp2040._sram[0] + offset if offset < RAM_SIZE else NULL


cdef inline uint8_t *in_memory(CortexM0Core core, uint32_t address) noexcept:
    cdef uint32_t offset = address - FLASH
    return &core.rp2040._flash[0] + offset if offset < FLASH_SIZE else in_ram(core, address)


cdef inline uint32_t read_uint8(CortexM0Core core, uint32_t address) except? 0xBAD:
    cdef uint8_t *at = in_memory(core, address)
    return at[0] if at else core.rp2040.read_uint8(address)


cdef inline uint32_t read_uint16(CortexM0Core core, uint32_t address) except? 0xBAD:
    cdef uint8_t *at = in_memory(core, address)
    if address < core.rp2040.bootrom_byte_size:  # where memcpy and memset run
        at = <uint8_t *> &core.rp2040._bootrom[0] + address
    return (<uint16_t *> at)[0] if at and not address & 1 else core.rp2040.read_uint16(address)


cdef inline uint32_t read_uint32(CortexM0Core core, uint32_t address) except? 0xBAD:
    cdef uint8_t *at = in_memory(core, address)
    cdef double epoch
    cdef long long micros
    if at and not address & 3:
        return (<uint32_t *> at)[0]
    if address - DIVIDER < 28:
        return read_divider(&core.registers[0], (address - DIVIDER) // 4)
    if address == TIMER_HIGH or address == TIMER_LOW:
        epoch = core.rp2040.timer._epoch_nanos
        micros = <long long> ((core.rp2040.clock._nanos_counter - epoch) / 1000)
        return micros >> 32 if address == TIMER_HIGH else micros
    return core.rp2040.read_uint32(address)


cdef inline int write_uint8(CortexM0Core core, uint32_t address, uint32_t value) except -1:
    cdef uint8_t *at = in_ram(core, address)
    if at:
        at[0] = value
    else:
        core.rp2040.write_uint8(address, value)


cdef inline int write_uint32(CortexM0Core core, uint32_t address, uint32_t value) except -1:
    cdef uint8_t *at = in_ram(core, address)
    if at and not address & 3:
        (<uint32_t *> at)[0] = value
    elif address - DIVIDER < 24:
        write_divider(&core.registers[0], (address - DIVIDER) // 4, value)
    else:
        core.rp2040.write_uint32(address, value)


cdef inline int divider_register(int word) noexcept:
    return DIVIDEND + (word if word < 2 else word - 2)


cdef uint32_t read_divider(uint32_t *registers, int word) noexcept:
    if divider_register(word) == QUOTIENT:
        registers[DIVIDER_STATUS] &= ~DIRTY
    return registers[divider_register(word)]


cdef void write_divider(uint32_t *registers, int word, uint32_t value) noexcept:
    registers[divider_register(word)] = value
    registers[DIVIDER_STATUS] = READY | DIRTY
    if divider_register(word) >= QUOTIENT:
        return
    cdef long long dividend = registers[DIVIDEND], divisor = registers[DIVISOR]
    if not divisor:
        registers[QUOTIENT], registers[REMAINDER] = -1 if dividend else 1, dividend
        return
    if word >= 2:
        dividend, divisor = s32(dividend), s32(divisor)
    registers[QUOTIENT], registers[REMAINDER] = dividend // divisor, dividend % divisor


cdef inline bint holds(CortexM0Core core, unsigned int condition) noexcept:
    """Each odd condition is the opposite of the even one before it."""
    cdef unsigned int pair = condition >> 1
    cdef bint even
    if pair == 0:
        even = core.z
    elif pair == 1:
        even = core.c
    elif pair == 2:
        even = core.n
    elif pair == 3:
        even = core.v
    elif pair == 4:
        even = core.c and not core.z
    elif pair == 5:
        even = core.n == core.v
    else:
        even = core.n == core.v and not core.z
    return even != (condition & 1)


cdef inline bint is_any_pending(CortexM0Core core) noexcept:
    core.interrupts_updated = (
        core.pending_interrupts & core.enabled_interrupts != 0
        or core.pending_nmi or core.pending_svcall or core.pending_pend_sv or core.pending_systick
    )
    return core.interrupts_updated


cdef inline int advance(RPPIO pio, long long cycles) except -1:
    if not pio.stopped:
        pio.cycle_fp += cycles << 8
        if pio.cycle_fp >= pio.next_due_fp:
            pio._run_due()


def execute_batch(simulator, tick_batch):
    """Run until the next alarm has rung. `Pico.wait` has always set one."""
    cdef CortexM0Core core = simulator.rp2040.core
    cdef SimulationClock clock = simulator.clock
    cdef RPPIO pio0, pio1
    cdef long long cycles
    cdef double nanos
    cdef bint has_rung = False
    pio0, pio1 = simulator.rp2040.pio
    while not has_rung:
        if core.waiting:
            nanos = clock.nanos_to_next_alarm
            cycles = <long long> (nanos / CYCLE_NS) or 1
            has_rung = True
        else:
            cycles = CortexM0Core.execute_instruction(core)
            nanos = cycles * CYCLE_NS
            has_rung = clock._next_alarm.nanos <= clock._nanos_counter + nanos
        if has_rung:
            clock.tick(nanos)
        else:
            clock._nanos_counter += nanos
        advance(pio0, cycles)
        advance(pio1, cycles)
