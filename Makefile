PYTHON ?= python3
BIN := .venv/bin
# What pip is given for PyTorch. For a small build, add: --index-url https://download.pytorch.org/whl/cpu
TORCH ?= torch==2.13.0
PIP_FLAGS ?=
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(PIP_FLAGS)

.PHONY: demo test extras lint

demo: .venv/.base
	$(BIN)/askway demo

test: .venv/.test
	$(BIN)/pytest --numprocesses 2 --dist worksteal

# Every extra, so that their tests run too.
extras: .venv/.dev

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.base: EXTRAS :=
.venv/.test: EXTRAS := [test]
.venv/.dev: EXTRAS := [dev]
.venv/.base .venv/.test .venv/.dev: pyproject.toml | .venv/pyvenv.cfg
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
	$(if $(findstring dev,$(EXTRAS)),$(INSTALL) $(TORCH))
	$(INSTALL) --editable ".$(EXTRAS)"
	@touch $@ $(if $(findstring dev,$(EXTRAS)),.venv/.base .venv/.test)
