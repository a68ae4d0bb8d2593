# The key's nine jumper wires, in WireViz's format. The pictures and the wires in the fit check are
# all made from this file, and tests hold it to the guide and the firmware.

metadata:
  title: wishkey score key

options:
  fontname: sans-serif

connectors:
  Pico:
    type: Raspberry Pi Pico H
    show_pincount: false
    pins: [8, 36, 7, 6, 17, 19, 16, 35, 18]
    pinlabels: [GND, 3V3, GP5, GP4, GP13, GP14, GP12, ADC_VREF, GND]
    notes: |
      Pins 35 and 36 give 3.3 V.
      Never use pin 39 or 40: they give 5 V.
  Screen:
    type: 128x64 I2C OLED
    show_pincount: false
    pinlabels: [GND, VCC, SCL, SDA]
    notes: |
      Some screens swap GND and VCC.
      Go by the printed labels.
  Dial:
    type: KY-040 push dial
    show_pincount: false
    pinlabels: [CLK, DT, SW, "+", GND]
    notes: |
      + takes 3.3 V, never 5 V.

cables:
  Screen wires:
    category: bundle
    type: female to female
    length: 0.2
    colors: [BK, RD, YE, GN]
  Dial wires:
    category: bundle
    type: female to female
    length: 0.2
    colors: [BU, VT, GY, OG, BN]

connections:
  - - Pico: [8, 36, 7, 6]
    - Screen wires: [1, 2, 3, 4]
    - Screen: [GND, VCC, SCL, SDA]
  # A Pico has one 3V3 pin, and a pin takes one jumper. Pin 35 is the same supply through 200 ohms,
  # which is plenty for the dial's three 10 kilohm pull-ups.
  - - Pico: [17, 19, 16, 35, 18]
    - Dial wires: [1, 2, 3, 4, 5]
    - Dial: [CLK, DT, SW, "+", GND]
