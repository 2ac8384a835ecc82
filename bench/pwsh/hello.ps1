$name = 'world'
"Hello, $name"
