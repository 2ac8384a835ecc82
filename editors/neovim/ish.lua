-- For Neovim 0.11 and later.
vim.filetype.add({ extension = { ish = "ish" } })
vim.lsp.config("ish", { cmd = { "ish", "lsp" }, filetypes = { "ish" }, root_markers = { ".git" } })
vim.lsp.enable("ish")

vim.api.nvim_create_autocmd("FileType", {
  pattern = "ish",
  command = [[setlocal commentstring=#\ %s expandtab shiftwidth=2]],
})
