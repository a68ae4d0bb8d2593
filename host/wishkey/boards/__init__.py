"""Putting the firmware on boards, and finding out what is wrong with one."""
