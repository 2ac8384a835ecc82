package lsp

import (
	"fmt"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (s *server) newHandler() *protocol.Handler {
	return &protocol.Handler{
		Initialize: s.initialize,
		Shutdown:   s.shutdown,

		TextDocumentDidOpen:   s.didOpen,
		TextDocumentDidChange: s.didChange,
		TextDocumentDidClose:  s.didClose,
		TextDocumentDidSave:   diskChanged[protocol.DidSaveTextDocumentParams](s),

		WorkspaceDidChangeWatchedFiles:     diskChanged[protocol.DidChangeWatchedFilesParams](s),
		WorkspaceDidChangeWorkspaceFolders: s.didChangeFolders,
		WorkspaceSymbol:                    s.workspaceSymbols,

		TextDocumentCompletion:         s.completion,
		TextDocumentHover:              s.hover,
		TextDocumentSignatureHelp:      s.signatureHelp,
		TextDocumentDefinition:         s.definition,
		TextDocumentReferences:         s.references,
		TextDocumentDocumentHighlight:  s.highlights,
		TextDocumentPrepareRename:      s.prepareRename,
		TextDocumentRename:             s.rename,
		TextDocumentDocumentSymbol:     s.documentSymbols,
		TextDocumentFormatting:         s.formatting,
		TextDocumentSemanticTokensFull: s.semanticTokens,
		TextDocumentFoldingRange:       s.foldingRanges,
		TextDocumentCodeAction:         s.quickFixes,
		TextDocumentCodeLens:           s.codeLenses,
	}
}

func capabilities() protocol.ServerCapabilities {
	return protocol.ServerCapabilities{
		TextDocumentSync: protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true,
		},
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
		HoverProvider:              true,
		SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		DefinitionProvider:         true,
		ReferencesProvider:         true,
		DocumentHighlightProvider:  true,
		RenameProvider:             protocol.RenameOptions{PrepareProvider: new(true)},
		DocumentSymbolProvider:     true,
		WorkspaceSymbolProvider:    true,
		DocumentFormattingProvider: true,
		SemanticTokensProvider:     protocol.SemanticTokensOptions{Legend: tokenLegend(), Full: true},
		FoldingRangeProvider:       true,
		CodeActionProvider:         protocol.CodeActionOptions{CodeActionKinds: []string{protocol.CodeActionKindQuickFix}},
		CodeLensProvider:           &protocol.CodeLensOptions{},
		Workspace: &protocol.ServerCapabilitiesWorkspace{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
			},
		},
	}
}

func (s *server) initialize(_ *glsp.Context, params *protocol.InitializeParams) (any, error) {
	switch {
	case len(params.WorkspaceFolders) > 0:
		for _, folder := range params.WorkspaceFolders {
			s.addRoot(folder.URI)
		}
	case params.RootURI != nil:
		s.addRoot(*params.RootURI)
	case params.RootPath != nil:
		s.addRoot(fileURI(*params.RootPath))
	}
	if client := params.Capabilities.TextDocument; client != nil && client.DocumentSymbol != nil {
		nests := client.DocumentSymbol.HierarchicalDocumentSymbolSupport
		s.nestsSymbols = nests != nil && *nests
	}
	return protocol.InitializeResult{
		Capabilities: capabilities(),
		ServerInfo:   &protocol.InitializeResultServerInfo{Name: "ish", Version: &s.version},
	}, nil
}

func (s *server) shutdown(*glsp.Context) error {
	s.shutDown, s.undiagnosed = true, nil
	return nil
}

func (s *server) didChangeFolders(_ *glsp.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		path, _ := filePath(folder.URI)
		s.roots = slices.DeleteFunc(s.roots, func(r root) bool { return r.path == path })
	}
	for _, folder := range params.Event.Added {
		s.addRoot(folder.URI)
	}
	return nil
}

func (s *server) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	doc := &document{uri: item.URI, path: item.URI, version: item.Version, text: newText(item.Text)}
	if path, isFile := filePath(item.URI); isFile {
		doc.path = s.realPath(path)
	}
	s.opened[item.URI] = doc
	s.diagnoseAll(doc)
	return nil
}

func (s *server) didChange(_ *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	doc := s.opened[params.TextDocument.URI]
	if doc == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	if doc.file != nil {
		doc.previous = &document{text: doc.text, file: doc.file}
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEvent:
			doc.text = doc.apply(edit{doc.span(*change.Range), change.Text})
		case protocol.TextDocumentContentChangeEventWhole:
			doc.text = newText(change.Text)
		}
	}
	doc.version, doc.file = params.TextDocument.Version, nil
	s.diagnoseAll(doc)
	return nil
}

func (s *server) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	delete(s.opened, params.TextDocument.URI)
	s.notify(protocol.ServerTextDocumentPublishDiagnostics,
		protocol.PublishDiagnosticsParams{URI: params.TextDocument.URI, Diagnostics: []protocol.Diagnostic{}})
	s.diagnoseAll(nil)
	return nil
}

// diskChanged handles any news of files on disk. Which ones does not matter, since each is checked before use.
func diskChanged[Params any](s *server) func(*glsp.Context, *Params) error {
	return func(*glsp.Context, *Params) error {
		s.diagnoseAll(nil)
		return nil
	}
}
