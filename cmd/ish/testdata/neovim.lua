-- Edits a script in Neovim with ish lsp attached. It quits with status 0 only from its last line.
local patience = 30000

local function expect(got, want)
  assert(vim.deep_equal(got, want), 'got ' .. vim.inspect(got) .. ', want ' .. vim.inspect(want))
end

local function await(what, condition)
  assert(vim.wait(patience, condition, 10), 'timed out waiting for ' .. what)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
end

vim.fn.writefile({ '# Lists what is large.', 'pub fn large(n) { ls() | where(.size > n) }' }, 'lib.ish')
vim.fn.writefile({ 'import "lib.ish"', 'print("😀",large( 1 ) | where(.szie > 2))' }, 'main.ish')
vim.cmd('edit main.ish')
local main = vim.api.nvim_get_current_buf()

local status
local id = vim.lsp.start_client({
  cmd = { 'ish', 'lsp' },
  root_dir = vim.fn.getcwd(),
  on_exit = function(code) status = code end,
})
vim.lsp.buf_attach_client(main, id)

-- Makes a request with the cursor on the first place that has text.
local function ask(method, text, params)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, text)
  params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), params or {})
  local answer = assert(vim.lsp.buf_request_sync(main, 'textDocument/' .. method, params, patience))[id]
  return assert(answer.result, vim.inspect(answer))
end

await('diagnostics', function() return #vim.diagnostic.get(main) > 0 end)
local typo = vim.diagnostic.get(main)[1]
expect(lines(main)[2]:sub(typo.col + 1, typo.end_col), 'szie')

local labels = vim.tbl_map(function(item) return item.label end, ask('completion', 'szie').items)
assert(vim.tbl_contains(labels, 'size'), vim.inspect(labels))

vim.api.nvim_buf_set_text(main, 1, typo.col, 1, typo.end_col, { 'size' })
await('the diagnostics to clear', function() return #vim.diagnostic.get(main) == 0 end)

local hover = ask('hover', 'large').contents.value
assert(hover:find('fn large%(n%).*Lists what is large.*Effects: read_local'), hover)

vim.lsp.util.apply_workspace_edit(ask('rename', 'large', { newName = 'big' }), 'utf-16')
expect(lines(vim.fn.bufnr('lib.ish'))[2], 'pub fn big(n) { ls() | where(.size > n) }')

local edits = ask('formatting', 'print', { options = { tabSize = 8, insertSpaces = false } })
vim.lsp.util.apply_text_edits(edits, main, 'utf-16')
expect(lines(main), { 'import "lib.ish"', 'print("😀", big(1) | where(.size > 2))' })

vim.lsp.get_client_by_id(id).stop()
await('the server to exit', function() return status ~= nil end)
expect(status, 0)
vim.cmd('qall!')
