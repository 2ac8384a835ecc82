PREFIX ?= $(HOME)/.local

.PHONY: build test lint generate bench install

build: ## Write bin/ish, and its links bin/ish-bash and bin/aish.
	CGO_ENABLED=0 go build -trimpath -o bin/ish ./cmd/ish
	ln -sf ish bin/ish-bash
	ln -sf ish bin/aish

test: ## Run every test. Those that need a missing program are skipped by name.
	go test ./...

lint: ## Needs golangci-lint.
	go vet ./...
	golangci-lint run

generate: ## Remake the parser, which needs ANTLR 4.13.2 as antlr4, and the references in docs.
	go generate ./...

bench: build ## Measure the figures in docs/performance.md, beside the peers that are installed.
	bin/ish bench/run.ish
	PATH="$(CURDIR)/bin:$$PATH" bin/ish bench/repository.ish
	bin/ish benchmark
	bin/ish bench/tokens.ish
	go test -run '^$$' -bench Encode ./internal/aecon
	go test -run '^$$' -bench Compile ./compiler
	go test -run '^$$' -bench Keystroke ./lsp
	go test -run '^$$' -bench 'PureCode|Program|Journal|Sandbox' . ./internal/guard

install: build ## Copy ish into PREFIX/bin, with its links ish-bash and aish.
	install -d $(PREFIX)/bin
	install bin/ish $(PREFIX)/bin/ish
	ln -sf ish $(PREFIX)/bin/ish-bash
	ln -sf ish $(PREFIX)/bin/aish
