.PHONY: hardware hardware-tools

hardware: $(DEV) hardware-tools ## Build the STL files and pictures, and check that the parts fit
	$(PY) -m hardware

hardware-tools: $(DEV) ## Install OpenSCAD and Graphviz, or say how to
	$(PY) -m hardware.programs
