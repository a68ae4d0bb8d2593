.PHONY: hardware hardware-tools

hardware: $(DEV) hardware-tools ## build the STL files and pictures, and check that the parts fit
	$(PY) -m hardware

hardware-tools: $(DEV) ## install OpenSCAD and Graphviz, or say how to
	$(PY) -m hardware.programs
