module github.com/ish-lang/ish

go 1.26
