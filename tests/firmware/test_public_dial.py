def test_the_dial_keeps_its_public_import_path():
    from scorekey.chips.rp2 import dial
    from scorekey.dial import Dial  # only now is there a `machine`

    assert Dial is dial.Dial
    assert Dial(13, 14, steps_per_click=4, rest_level=1).position == 0
