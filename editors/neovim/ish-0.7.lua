-- For Neovim 0.7 to 0.10.
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { pattern = "*.ish", command = "setlocal filetype=ish" })

vim.api.nvim_create_autocmd("FileType", {
  pattern = "ish",
  callback = function(event)
    if not client or vim.lsp.client_is_stopped(client) then
      client = vim.lsp.start_client({ name = "ish", cmd = { "ish", "lsp" }, root_dir = vim.fn.getcwd() })
    end
    if client then
      vim.lsp.buf_attach_client(event.buf, client)
    end
    vim.cmd([[setlocal commentstring=#\ %s expandtab shiftwidth=2]])
    vim.cmd("setlocal omnifunc=v:lua.vim.lsp.omnifunc tagfunc=v:lua.vim.lsp.tagfunc")
  end,
})
