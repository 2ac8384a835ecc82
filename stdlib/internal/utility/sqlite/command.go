package sqlite

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/shell/quote"
)

// command runs a line that starts with a dot.
func (s *shell) command(line string) error {
	words := regexp.MustCompile(`'[^']*'|"(\\.|[^"\\])*"|\S+`).FindAllString(line, -1)
	for i, word := range words {
		if len(word) > 1 && (word[0] == '\'' || word[0] == '"') {
			words[i] = word[1 : len(word)-1]
		}
		if word[0] != '\'' {
			words[i] = quote.Decode(words[i])
		}
	}
	name, args := words[0][1:], words[1:]
	first := cmp.Or(args...)
	isOn := slices.Contains([]string{"on", "yes", "true", "1"}, strings.ToLower(first))
	pattern := sqlite3.Quote(cmp.Or(first, "%"))
	switch name {
	case "mode":
		return s.setMode(first)
	case "headers", "header":
		s.headers, s.headersChosen = isOn, true
	case "separator":
		if s.separator = first; len(args) > 1 {
			s.newline = args[1]
		}
	case "nullvalue":
		s.null = first
	case "bail":
		s.bails = isOn
	case "timeout":
		return s.db.Each("pragma busy_timeout = "+sqlite3.Quote(first), (*sqlite3.Stmt).Exec)
	case "print":
		fmt.Fprintln(s.out, strings.Join(args, " "))
	case "output", "once":
		err := s.redirect(first)
		s.once = name == "once"
		return err
	case "read":
		return s.readFile(first)
	case "quit", "exit", "q":
		if status, _ := strconv.Atoi(first); status != 0 {
			s.Status = status
		}
		return errQuit
	case "tables":
		return s.listNames("type in ('table', 'view') and name not like 'sqlite_%' and name like " + pattern)
	case "indexes", "indices":
		return s.listNames("type = 'index' and tbl_name like " + pattern)
	case "schema":
		return s.definitions("tbl_name like "+pattern, nil)
	case "dump":
		return s.dump("tbl_name like " + pattern)
	case "import":
		return s.importFile(args)
	default:
		return fmt.Errorf("the command %q is unknown, or not supported", name)
	}
	return nil
}

func (s *shell) redirect(name string) (err error) {
	if s.file != nil {
		err = s.file.Close()
	}
	if s.out, s.file, s.once = s.Stdout, nil, false; name == "" || name == "stdout" || err != nil {
		return err
	}
	if s.file, err = s.Host.Create(name); err == nil {
		s.out = s.file
	}
	return err
}

func (s *shell) eachRow(query string, use func(*sqlite3.Stmt) error) error {
	return s.db.Each(query, func(row *sqlite3.Stmt) error {
		for row.Step() {
			if err := use(row); err != nil {
				return err
			}
		}
		return row.Err()
	})
}

func (s *shell) listNames(condition string) error {
	const screen = 80
	var names []string
	widest := 0
	err := s.eachRow("select name from sqlite_schema where "+condition+" order by 1", func(row *sqlite3.Stmt) error {
		names, widest = append(names, row.ColumnText(0)), max(widest, len(row.ColumnText(0)))
		return nil
	})
	columns := max(screen/(widest+2), 1)
	rows := (len(names) + columns - 1) / columns
	for row := range rows {
		var cells []string
		for i := row; i < len(names); i += rows {
			cells = append(cells, fmt.Sprintf("%-*s", widest, names[i]))
		}
		fmt.Fprintln(s.out, strings.Join(cells, "  "))
	}
	return err
}

// definitions prints the statements that made some objects. After each it may call more, with the object's name.
func (s *shell) definitions(condition string, more func(name string) error) error {
	return s.eachRow("select name, sql from sqlite_schema where sql not null and "+condition+" order by rowid", func(row *sqlite3.Stmt) error {
		text := row.ColumnText(1)
		if rest, isQuoted := strings.CutPrefix(text, `CREATE TABLE "`); isQuoted {
			text = `CREATE TABLE IF NOT EXISTS "` + rest
		}
		if _, err := fmt.Fprintf(s.out, "%s;\n", text); err != nil || more == nil {
			return err
		}
		return more(row.ColumnText(0))
	})
}

func (s *shell) dump(condition string) error {
	plain := regexp.MustCompile(`^[A-Za-z_]\w*$`)
	inserts := func(table string) error {
		// SQLite alone knows its keywords.
		if !plain.MatchString(table) || s.db.Each("select 1 as "+table, (*sqlite3.Stmt).Exec) != nil {
			table = sqlite3.QuoteIdentifier(table)
		}
		return s.eachRow("select * from "+table, func(row *sqlite3.Stmt) error {
			_, err := fmt.Fprintf(s.out, "INSERT INTO %s VALUES(%s);\n", table, strings.Join(cells(row, literal), ","))
			return err
		})
	}
	err := s.eachRow("select name from sqlite_schema where sql like 'create virtual%' and "+condition, func(row *sqlite3.Stmt) error {
		return fmt.Errorf("%s is a virtual table, which .dump does not support", row.ColumnText(0))
	})
	if err != nil {
		return err
	}
	fmt.Fprint(s.out, "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n")
	err = cmp.Or(s.definitions("type = 'table' and name not like 'sqlite_%' and "+condition, inserts),
		s.eachRow("select name from sqlite_schema where name = 'sqlite_sequence' and "+condition, func(*sqlite3.Stmt) error {
			fmt.Fprintln(s.out, "DELETE FROM sqlite_sequence;")
			return inserts("sqlite_sequence")
		}),
		s.definitions("type <> 'table' and "+condition, nil))
	if err == nil {
		fmt.Fprintln(s.out, "COMMIT;")
	}
	return err
}

func (s *shell) importFile(args []string) error {
	separator, skip := s.separator, 0
	var operands []string
	for i := 0; i < len(args); i++ {
		switch flag := strings.TrimLeft(args[i], "-"); {
		case flag == args[i]:
			operands = append(operands, args[i])
		case flag == "csv":
			separator = ","
		case flag == "skip" && i+1 < len(args):
			i++
			skip, _ = strconv.Atoi(args[i])
		default:
			return fmt.Errorf("unknown option: %q", args[i])
		}
	}
	if len(operands) != 2 || len(separator) != 1 {
		return errors.New(".import takes a file and a table, and needs a separator of one character")
	}
	f, err := s.Open(operands[0])
	if err != nil {
		return fmt.Errorf("cannot open %q: %w", operands[0], err)
	}
	defer f.Close()
	text := bufio.NewReader(f)
	if start, _ := text.Peek(3); string(start) == "\ufeff" {
		_, _ = text.Discard(3) // they have been seen
	}
	records := csv.NewReader(text)
	records.Comma, records.LazyQuotes, records.FieldsPerRecord = rune(separator[0]), true, -1
	for ; skip > 0 && err == nil; skip-- {
		_, err = records.Read()
	}
	if err == nil {
		err = s.insertAll(operands[0], operands[1], records)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// insertAll makes the table from the first record if need be. It reports the records that do not fit, and goes on.
func (s *shell) insertAll(file, name string, records *csv.Reader) error {
	table, columns := sqlite3.QuoteIdentifier(name), 0
	err := s.eachRow("select 1 from pragma_table_info("+sqlite3.Quote(name)+")", func(*sqlite3.Stmt) error { columns++; return nil })
	if err == nil && columns == 0 {
		var header []string
		if header, err = records.Read(); err != nil {
			return err
		}
		for i, column := range header {
			header[i] = sqlite3.QuoteIdentifier(column) + " TEXT"
		}
		columns, err = len(header), s.db.Each("CREATE TABLE "+table+"(\n"+strings.Join(header, ", ")+")", (*sqlite3.Stmt).Exec)
	}
	if err = cmp.Or(err, s.db.Each("savepoint import", (*sqlite3.Stmt).Exec)); err != nil {
		return err
	}
	err = s.db.Each("insert into "+table+" values(?"+strings.Repeat(",?", columns-1)+")", func(insert *sqlite3.Stmt) error {
		for {
			record, err := records.Read()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			line, _ := records.FieldPos(0)
			if len(record) != columns {
				remedy := map[bool]string{true: "filling the rest with NULL", false: "extras ignored"}[len(record) < columns]
				fmt.Fprintf(s.Stderr, "%s:%d: expected %d columns but found %d - %s\n", file, line, columns, len(record), remedy)
			}
			err = insert.ClearBindings()
			for i, field := range record[:min(len(record), columns)] {
				err = cmp.Or(err, insert.BindText(i+1, field))
			}
			if err = cmp.Or(err, insert.Exec()); errors.Is(err, sqlite3.CONSTRAINT) || errors.Is(err, sqlite3.MISMATCH) {
				fmt.Fprintf(s.Stderr, "%s:%d: INSERT failed: %v\n", file, line, err)
			} else if err != nil {
				return err
			}
		}
	})
	return cmp.Or(s.db.Each("release import", (*sqlite3.Stmt).Exec), err)
}
