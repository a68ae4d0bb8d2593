# What a key on batteries has besides the nine wires of wiring.yml, in WireViz's format.
# A lever connector joins its two holes. Tests follow this circuit from USB back to the cells.

metadata:
  title: wishkey score key on batteries

options:
  fontname: sans-serif

tweak:
  override:
    graph: {ranksep: "0.3"}

connectors:
  Holder:
    type: 3 x AA
    subtype: switch
    show_pincount: false
    pinlabels: ["+", "-"]
  Lever 1:
    type: connector
    style: simple
    show_name: true
  Diode:
    type: 1N5819 Schottky
    show_pincount: false
    pins: [plain end, banded end]
    notes: |
      Band toward the Pico
  Lever 2:
    type: connector
    style: simple
    show_name: true
  Lever 3:
    type: connector
    style: simple
    show_name: true
  Pico:
    type: Pico WH
    show_pincount: false
    pins: [39, 3]
    pinlabels: [VSYS, GND]
    notes: |
      Leave pin 40 empty.

cables:
  Red lead: {category: bundle, length: 0.15, colors: [RD]}
  Black lead: {category: bundle, length: 0.15, colors: [BK]}
  White jumper: {category: bundle, length: 0.18, colors: [WH]}
  Black jumper: {category: bundle, length: 0.18, colors: [BK]}

connections:
  - [Holder: ["+"], Red lead: [1], Lever 1: [1]]
  - [Lever 1: [1], "--", Diode: [plain end]]
  - [Diode: [banded end], "--", Lever 2: [1]]
  - [Lever 2: [1], White jumper: [1], Pico: [39]]
  - [Holder: ["-"], Black lead: [1], Lever 3: [1]]
  - [Lever 3: [1], Black jumper: [1], Pico: [3]]
