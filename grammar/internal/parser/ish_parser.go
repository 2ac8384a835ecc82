// Code generated from IshParser.g4 by ANTLR 4.13.2. DO NOT EDIT.

package parser // IshParser
import (
	"fmt"
	"strconv"
	"sync"

	"github.com/antlr4-go/antlr/v4"
)

// Suppress unused import errors
var _ = fmt.Printf
var _ = strconv.Itoa
var _ = sync.Once{}

type IshParser struct {
	*antlr.BaseParser
}

var IshParserParserStaticData struct {
	once                   sync.Once
	serializedATN          []int32
	LiteralNames           []string
	SymbolicNames          []string
	RuleNames              []string
	PredictionContextCache *antlr.PredictionContextCache
	atn                    *antlr.ATN
	decisionToDFA          []*antlr.DFA
}

func ishparserParserInit() {
	staticData := &IshParserParserStaticData
	staticData.LiteralNames = []string{
		"", "", "", "", "", "", "", "", "", "'and'", "'break'", "'catch'", "'continue'",
		"'else'", "'false'", "'finally'", "'fn'", "'for'", "'if'", "'import'",
		"'in'", "'let'", "'match'", "'mut'", "'not'", "'null'", "'or'", "'pub'",
		"'return'", "'throw'", "'true'", "'try'", "'while'", "", "", "", "",
		"", "'\"'", "'`'", "'('", "')'", "'['", "']'", "'{'", "'}'", "'??'",
		"'||'", "'&&'", "'=='", "'!='", "'<'", "'<='", "'>'", "'>='", "'|'",
		"'+'", "'-'", "'*'", "'/'", "'//'", "'%'", "'^'", "'='", "'+='", "'-='",
		"'*='", "'/='", "'!'", "'=>'", "'->'", "'.'", "'?.'", "'...'", "','",
		"':'", "';'", "", "", "", "", "", "", "'${'",
	}
	staticData.SymbolicNames = []string{
		"", "BLOCK_OPEN", "TRAILING_COMMA", "NAMED_FN", "LABEL", "AS", "FROM",
		"DIALECT", "GAP", "AND", "BREAK", "CATCH", "CONTINUE", "ELSE", "FALSE",
		"FINALLY", "FN", "FOR", "IF", "IMPORT", "IN", "LET", "MATCH", "MUT",
		"NOT", "NULL", "OR", "PUB", "RETURN", "THROW", "TRUE", "TRY", "WHILE",
		"NAME", "NUMBER", "BAD_NUMBER", "RAW_STRING", "UNCLOSED_RAW_STRING",
		"STRING_OPEN", "COMMAND_OPEN", "PAREN_OPEN", "PAREN_CLOSE", "BRACKET_OPEN",
		"BRACKET_CLOSE", "BRACE_OPEN", "BRACE_CLOSE", "COALESCE", "OR_OR", "AND_AND",
		"EQUAL", "NOT_EQUAL", "LESS", "LESS_EQUAL", "GREATER", "GREATER_EQUAL",
		"PIPE", "PLUS", "MINUS", "STAR", "SLASH", "SLASH_SLASH", "PERCENT",
		"CARET", "ASSIGN", "PLUS_ASSIGN", "MINUS_ASSIGN", "STAR_ASSIGN", "SLASH_ASSIGN",
		"BANG", "FAT_ARROW", "ARROW", "DOT", "QUESTION_DOT", "ELLIPSIS", "COMMA",
		"COLON", "SEMICOLON", "NEWLINE", "SPACE", "ATTRIBUTE", "COMMENT", "UNKNOWN",
		"STRING_CLOSE", "INTERPOLATION", "TEXT", "COMMAND_CLOSE", "BLANK", "CONTINUATION",
		"ESCAPE", "REDIRECT", "DUPLICATE", "BARE_TEXT", "SHELL_SYNTAX",
	}
	staticData.RuleNames = []string{
		"file", "dialect", "statements", "separator", "block", "statement",
		"binding", "function", "forLoop", "whileLoop", "importation", "importNames",
		"importName", "signature", "parameter", "typeUnion", "typeName", "body",
		"expression", "operation", "branch", "infix", "operand", "prefix", "arguments",
		"selector", "field", "subscript", "primary", "constant", "group", "array",
		"items", "item", "record", "entry", "stringLiteral", "interpolation",
		"conditional", "matching", "arm", "attempt", "catchClause", "finallyClause",
		"pipe", "stage", "stageLambda", "stageBody", "pattern", "choice", "arrayPattern",
		"itemPattern", "recordPattern", "fieldPattern", "restPattern", "command",
		"program", "element", "word",
	}
	staticData.PredictionContextCache = antlr.NewPredictionContextCache()
	staticData.serializedATN = []int32{
		4, 1, 92, 693, 2, 0, 7, 0, 2, 1, 7, 1, 2, 2, 7, 2, 2, 3, 7, 3, 2, 4, 7,
		4, 2, 5, 7, 5, 2, 6, 7, 6, 2, 7, 7, 7, 2, 8, 7, 8, 2, 9, 7, 9, 2, 10, 7,
		10, 2, 11, 7, 11, 2, 12, 7, 12, 2, 13, 7, 13, 2, 14, 7, 14, 2, 15, 7, 15,
		2, 16, 7, 16, 2, 17, 7, 17, 2, 18, 7, 18, 2, 19, 7, 19, 2, 20, 7, 20, 2,
		21, 7, 21, 2, 22, 7, 22, 2, 23, 7, 23, 2, 24, 7, 24, 2, 25, 7, 25, 2, 26,
		7, 26, 2, 27, 7, 27, 2, 28, 7, 28, 2, 29, 7, 29, 2, 30, 7, 30, 2, 31, 7,
		31, 2, 32, 7, 32, 2, 33, 7, 33, 2, 34, 7, 34, 2, 35, 7, 35, 2, 36, 7, 36,
		2, 37, 7, 37, 2, 38, 7, 38, 2, 39, 7, 39, 2, 40, 7, 40, 2, 41, 7, 41, 2,
		42, 7, 42, 2, 43, 7, 43, 2, 44, 7, 44, 2, 45, 7, 45, 2, 46, 7, 46, 2, 47,
		7, 47, 2, 48, 7, 48, 2, 49, 7, 49, 2, 50, 7, 50, 2, 51, 7, 51, 2, 52, 7,
		52, 2, 53, 7, 53, 2, 54, 7, 54, 2, 55, 7, 55, 2, 56, 7, 56, 2, 57, 7, 57,
		2, 58, 7, 58, 1, 0, 1, 0, 1, 0, 1, 0, 3, 0, 123, 8, 0, 1, 0, 3, 0, 126,
		8, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1, 1, 2, 3, 2, 134, 8, 2, 1, 2, 1, 2,
		3, 2, 138, 8, 2, 5, 2, 140, 8, 2, 10, 2, 12, 2, 143, 9, 2, 1, 3, 1, 3,
		1, 4, 1, 4, 1, 4, 1, 4, 1, 5, 3, 5, 152, 8, 5, 1, 5, 1, 5, 3, 5, 156, 8,
		5, 1, 5, 1, 5, 3, 5, 160, 8, 5, 1, 5, 1, 5, 3, 5, 164, 8, 5, 1, 5, 1, 5,
		3, 5, 168, 8, 5, 1, 6, 1, 6, 3, 6, 172, 8, 6, 1, 6, 1, 6, 1, 6, 3, 6, 177,
		8, 6, 1, 6, 1, 6, 1, 6, 1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 3, 7, 188,
		8, 7, 1, 8, 1, 8, 1, 8, 1, 8, 1, 8, 1, 8, 1, 9, 1, 9, 1, 9, 1, 9, 1, 10,
		1, 10, 1, 10, 1, 10, 3, 10, 204, 8, 10, 1, 10, 1, 10, 1, 10, 1, 10, 3,
		10, 210, 8, 10, 1, 11, 1, 11, 1, 11, 1, 11, 5, 11, 216, 8, 11, 10, 11,
		12, 11, 219, 9, 11, 1, 11, 3, 11, 222, 8, 11, 1, 11, 1, 11, 1, 12, 1, 12,
		1, 12, 3, 12, 229, 8, 12, 1, 13, 1, 13, 1, 13, 1, 13, 5, 13, 235, 8, 13,
		10, 13, 12, 13, 238, 9, 13, 1, 13, 3, 13, 241, 8, 13, 3, 13, 243, 8, 13,
		1, 13, 1, 13, 1, 13, 3, 13, 248, 8, 13, 1, 14, 3, 14, 251, 8, 14, 1, 14,
		1, 14, 1, 14, 3, 14, 256, 8, 14, 1, 14, 1, 14, 3, 14, 260, 8, 14, 1, 15,
		1, 15, 1, 15, 5, 15, 265, 8, 15, 10, 15, 12, 15, 268, 9, 15, 1, 16, 1,
		16, 1, 17, 1, 17, 3, 17, 274, 8, 17, 1, 18, 1, 18, 3, 18, 278, 8, 18, 1,
		18, 1, 18, 1, 18, 1, 18, 1, 18, 3, 18, 285, 8, 18, 1, 18, 1, 18, 3, 18,
		289, 8, 18, 1, 18, 1, 18, 1, 18, 3, 18, 294, 8, 18, 1, 19, 1, 19, 1, 19,
		1, 19, 3, 19, 300, 8, 19, 1, 20, 1, 20, 3, 20, 304, 8, 20, 1, 21, 1, 21,
		1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1,
		21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21,
		1, 21, 1, 21, 1, 21, 3, 21, 332, 8, 21, 1, 22, 5, 22, 335, 8, 22, 10, 22,
		12, 22, 338, 9, 22, 1, 22, 1, 22, 1, 22, 5, 22, 343, 8, 22, 10, 22, 12,
		22, 346, 9, 22, 1, 23, 1, 23, 1, 24, 1, 24, 3, 24, 352, 8, 24, 1, 24, 1,
		24, 1, 25, 1, 25, 3, 25, 358, 8, 25, 1, 26, 1, 26, 1, 26, 1, 27, 1, 27,
		1, 27, 1, 27, 3, 27, 367, 8, 27, 3, 27, 369, 8, 27, 1, 27, 1, 27, 3, 27,
		373, 8, 27, 3, 27, 375, 8, 27, 1, 27, 1, 27, 1, 28, 1, 28, 1, 28, 1, 28,
		1, 28, 1, 28, 1, 28, 1, 28, 1, 28, 1, 28, 1, 28, 3, 28, 390, 8, 28, 1,
		29, 1, 29, 1, 30, 1, 30, 1, 30, 1, 30, 1, 31, 1, 31, 3, 31, 400, 8, 31,
		1, 31, 1, 31, 1, 32, 1, 32, 1, 32, 5, 32, 407, 8, 32, 10, 32, 12, 32, 410,
		9, 32, 1, 32, 3, 32, 413, 8, 32, 1, 33, 3, 33, 416, 8, 33, 1, 33, 1, 33,
		1, 34, 1, 34, 1, 34, 1, 34, 5, 34, 424, 8, 34, 10, 34, 12, 34, 427, 9,
		34, 1, 34, 3, 34, 430, 8, 34, 3, 34, 432, 8, 34, 1, 34, 1, 34, 1, 35, 1,
		35, 1, 35, 3, 35, 439, 8, 35, 1, 35, 1, 35, 1, 35, 1, 35, 1, 35, 3, 35,
		446, 8, 35, 1, 35, 1, 35, 1, 35, 1, 35, 1, 35, 3, 35, 453, 8, 35, 1, 36,
		1, 36, 1, 36, 1, 36, 5, 36, 459, 8, 36, 10, 36, 12, 36, 462, 9, 36, 1,
		36, 3, 36, 465, 8, 36, 1, 37, 1, 37, 1, 37, 1, 37, 1, 38, 1, 38, 1, 38,
		1, 38, 1, 38, 1, 38, 3, 38, 477, 8, 38, 3, 38, 479, 8, 38, 1, 39, 1, 39,
		1, 39, 1, 39, 3, 39, 485, 8, 39, 1, 39, 1, 39, 3, 39, 489, 8, 39, 1, 39,
		3, 39, 492, 8, 39, 5, 39, 494, 8, 39, 10, 39, 12, 39, 497, 9, 39, 1, 39,
		1, 39, 1, 40, 1, 40, 1, 40, 3, 40, 504, 8, 40, 1, 40, 1, 40, 1, 40, 1,
		41, 1, 41, 1, 41, 1, 41, 3, 41, 513, 8, 41, 1, 41, 3, 41, 516, 8, 41, 1,
		42, 1, 42, 3, 42, 520, 8, 42, 1, 42, 1, 42, 1, 43, 1, 43, 1, 43, 1, 44,
		1, 44, 1, 44, 3, 44, 530, 8, 44, 1, 44, 1, 44, 3, 44, 534, 8, 44, 3, 44,
		536, 8, 44, 1, 45, 1, 45, 1, 45, 5, 45, 541, 8, 45, 10, 45, 12, 45, 544,
		9, 45, 1, 45, 1, 45, 5, 45, 548, 8, 45, 10, 45, 12, 45, 551, 9, 45, 3,
		45, 553, 8, 45, 1, 45, 1, 45, 5, 45, 557, 8, 45, 10, 45, 12, 45, 560, 9,
		45, 1, 45, 3, 45, 563, 8, 45, 1, 46, 1, 46, 1, 46, 1, 46, 1, 46, 1, 46,
		3, 46, 571, 8, 46, 3, 46, 573, 8, 46, 1, 47, 1, 47, 1, 47, 1, 47, 3, 47,
		579, 8, 47, 1, 47, 1, 47, 1, 47, 3, 47, 584, 8, 47, 1, 47, 1, 47, 1, 47,
		3, 47, 589, 8, 47, 1, 48, 1, 48, 1, 48, 5, 48, 594, 8, 48, 10, 48, 12,
		48, 597, 9, 48, 1, 49, 1, 49, 1, 49, 1, 49, 1, 49, 1, 49, 1, 49, 3, 49,
		606, 8, 49, 1, 50, 1, 50, 1, 50, 1, 50, 5, 50, 612, 8, 50, 10, 50, 12,
		50, 615, 9, 50, 1, 50, 3, 50, 618, 8, 50, 3, 50, 620, 8, 50, 1, 50, 1,
		50, 1, 51, 1, 51, 3, 51, 626, 8, 51, 1, 52, 1, 52, 1, 52, 1, 52, 5, 52,
		632, 8, 52, 10, 52, 12, 52, 635, 9, 52, 1, 52, 3, 52, 638, 8, 52, 3, 52,
		640, 8, 52, 1, 52, 1, 52, 1, 53, 1, 53, 1, 53, 3, 53, 647, 8, 53, 1, 53,
		1, 53, 1, 53, 1, 53, 1, 53, 3, 53, 654, 8, 53, 1, 54, 1, 54, 3, 54, 658,
		8, 54, 1, 55, 1, 55, 1, 55, 1, 55, 5, 55, 664, 8, 55, 10, 55, 12, 55, 667,
		9, 55, 1, 55, 1, 55, 1, 56, 1, 56, 1, 56, 5, 56, 674, 8, 56, 10, 56, 12,
		56, 677, 9, 56, 1, 57, 1, 57, 1, 57, 1, 57, 3, 57, 683, 8, 57, 1, 58, 1,
		58, 1, 58, 1, 58, 4, 58, 689, 8, 58, 11, 58, 12, 58, 690, 1, 58, 0, 0,
		59, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34,
		36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64, 66, 68, 70,
		72, 74, 76, 78, 80, 82, 84, 86, 88, 90, 92, 94, 96, 98, 100, 102, 104,
		106, 108, 110, 112, 114, 116, 0, 6, 1, 0, 76, 77, 2, 0, 25, 25, 33, 33,
		2, 0, 10, 10, 12, 12, 3, 0, 24, 24, 57, 57, 68, 68, 1, 0, 71, 72, 4, 0,
		14, 14, 25, 25, 30, 30, 34, 34, 780, 0, 125, 1, 0, 0, 0, 2, 129, 1, 0,
		0, 0, 4, 133, 1, 0, 0, 0, 6, 144, 1, 0, 0, 0, 8, 146, 1, 0, 0, 0, 10, 167,
		1, 0, 0, 0, 12, 169, 1, 0, 0, 0, 14, 181, 1, 0, 0, 0, 16, 189, 1, 0, 0,
		0, 18, 195, 1, 0, 0, 0, 20, 199, 1, 0, 0, 0, 22, 211, 1, 0, 0, 0, 24, 225,
		1, 0, 0, 0, 26, 230, 1, 0, 0, 0, 28, 250, 1, 0, 0, 0, 30, 261, 1, 0, 0,
		0, 32, 269, 1, 0, 0, 0, 34, 273, 1, 0, 0, 0, 36, 293, 1, 0, 0, 0, 38, 299,
		1, 0, 0, 0, 40, 301, 1, 0, 0, 0, 42, 331, 1, 0, 0, 0, 44, 336, 1, 0, 0,
		0, 46, 347, 1, 0, 0, 0, 48, 349, 1, 0, 0, 0, 50, 357, 1, 0, 0, 0, 52, 359,
		1, 0, 0, 0, 54, 362, 1, 0, 0, 0, 56, 389, 1, 0, 0, 0, 58, 391, 1, 0, 0,
		0, 60, 393, 1, 0, 0, 0, 62, 397, 1, 0, 0, 0, 64, 403, 1, 0, 0, 0, 66, 415,
		1, 0, 0, 0, 68, 419, 1, 0, 0, 0, 70, 452, 1, 0, 0, 0, 72, 464, 1, 0, 0,
		0, 74, 466, 1, 0, 0, 0, 76, 470, 1, 0, 0, 0, 78, 480, 1, 0, 0, 0, 80, 500,
		1, 0, 0, 0, 82, 508, 1, 0, 0, 0, 84, 517, 1, 0, 0, 0, 86, 523, 1, 0, 0,
		0, 88, 526, 1, 0, 0, 0, 90, 562, 1, 0, 0, 0, 92, 564, 1, 0, 0, 0, 94, 588,
		1, 0, 0, 0, 96, 590, 1, 0, 0, 0, 98, 605, 1, 0, 0, 0, 100, 607, 1, 0, 0,
		0, 102, 625, 1, 0, 0, 0, 104, 627, 1, 0, 0, 0, 106, 653, 1, 0, 0, 0, 108,
		655, 1, 0, 0, 0, 110, 659, 1, 0, 0, 0, 112, 670, 1, 0, 0, 0, 114, 682,
		1, 0, 0, 0, 116, 688, 1, 0, 0, 0, 118, 122, 3, 2, 1, 0, 119, 120, 3, 6,
		3, 0, 120, 121, 3, 4, 2, 0, 121, 123, 1, 0, 0, 0, 122, 119, 1, 0, 0, 0,
		122, 123, 1, 0, 0, 0, 123, 126, 1, 0, 0, 0, 124, 126, 3, 4, 2, 0, 125,
		118, 1, 0, 0, 0, 125, 124, 1, 0, 0, 0, 126, 127, 1, 0, 0, 0, 127, 128,
		5, 0, 0, 1, 128, 1, 1, 0, 0, 0, 129, 130, 5, 7, 0, 0, 130, 131, 3, 72,
		36, 0, 131, 3, 1, 0, 0, 0, 132, 134, 3, 10, 5, 0, 133, 132, 1, 0, 0, 0,
		133, 134, 1, 0, 0, 0, 134, 141, 1, 0, 0, 0, 135, 137, 3, 6, 3, 0, 136,
		138, 3, 10, 5, 0, 137, 136, 1, 0, 0, 0, 137, 138, 1, 0, 0, 0, 138, 140,
		1, 0, 0, 0, 139, 135, 1, 0, 0, 0, 140, 143, 1, 0, 0, 0, 141, 139, 1, 0,
		0, 0, 141, 142, 1, 0, 0, 0, 142, 5, 1, 0, 0, 0, 143, 141, 1, 0, 0, 0, 144,
		145, 7, 0, 0, 0, 145, 7, 1, 0, 0, 0, 146, 147, 5, 1, 0, 0, 147, 148, 3,
		4, 2, 0, 148, 149, 5, 45, 0, 0, 149, 9, 1, 0, 0, 0, 150, 152, 5, 27, 0,
		0, 151, 150, 1, 0, 0, 0, 151, 152, 1, 0, 0, 0, 152, 155, 1, 0, 0, 0, 153,
		156, 3, 12, 6, 0, 154, 156, 3, 14, 7, 0, 155, 153, 1, 0, 0, 0, 155, 154,
		1, 0, 0, 0, 156, 168, 1, 0, 0, 0, 157, 158, 5, 4, 0, 0, 158, 160, 5, 75,
		0, 0, 159, 157, 1, 0, 0, 0, 159, 160, 1, 0, 0, 0, 160, 163, 1, 0, 0, 0,
		161, 164, 3, 16, 8, 0, 162, 164, 3, 18, 9, 0, 163, 161, 1, 0, 0, 0, 163,
		162, 1, 0, 0, 0, 164, 168, 1, 0, 0, 0, 165, 168, 3, 20, 10, 0, 166, 168,
		3, 36, 18, 0, 167, 151, 1, 0, 0, 0, 167, 159, 1, 0, 0, 0, 167, 165, 1,
		0, 0, 0, 167, 166, 1, 0, 0, 0, 168, 11, 1, 0, 0, 0, 169, 171, 5, 21, 0,
		0, 170, 172, 5, 23, 0, 0, 171, 170, 1, 0, 0, 0, 171, 172, 1, 0, 0, 0, 172,
		173, 1, 0, 0, 0, 173, 176, 3, 96, 48, 0, 174, 175, 5, 75, 0, 0, 175, 177,
		3, 30, 15, 0, 176, 174, 1, 0, 0, 0, 176, 177, 1, 0, 0, 0, 177, 178, 1,
		0, 0, 0, 178, 179, 5, 63, 0, 0, 179, 180, 3, 36, 18, 0, 180, 13, 1, 0,
		0, 0, 181, 182, 5, 3, 0, 0, 182, 183, 5, 33, 0, 0, 183, 187, 3, 26, 13,
		0, 184, 188, 3, 8, 4, 0, 185, 186, 5, 69, 0, 0, 186, 188, 3, 34, 17, 0,
		187, 184, 1, 0, 0, 0, 187, 185, 1, 0, 0, 0, 188, 15, 1, 0, 0, 0, 189, 190,
		5, 17, 0, 0, 190, 191, 3, 96, 48, 0, 191, 192, 5, 20, 0, 0, 192, 193, 3,
		36, 18, 0, 193, 194, 3, 8, 4, 0, 194, 17, 1, 0, 0, 0, 195, 196, 5, 32,
		0, 0, 196, 197, 3, 36, 18, 0, 197, 198, 3, 8, 4, 0, 198, 19, 1, 0, 0, 0,
		199, 209, 5, 19, 0, 0, 200, 203, 3, 72, 36, 0, 201, 202, 5, 5, 0, 0, 202,
		204, 5, 33, 0, 0, 203, 201, 1, 0, 0, 0, 203, 204, 1, 0, 0, 0, 204, 210,
		1, 0, 0, 0, 205, 206, 3, 22, 11, 0, 206, 207, 5, 6, 0, 0, 207, 208, 3,
		72, 36, 0, 208, 210, 1, 0, 0, 0, 209, 200, 1, 0, 0, 0, 209, 205, 1, 0,
		0, 0, 210, 21, 1, 0, 0, 0, 211, 212, 5, 44, 0, 0, 212, 217, 3, 24, 12,
		0, 213, 214, 5, 74, 0, 0, 214, 216, 3, 24, 12, 0, 215, 213, 1, 0, 0, 0,
		216, 219, 1, 0, 0, 0, 217, 215, 1, 0, 0, 0, 217, 218, 1, 0, 0, 0, 218,
		221, 1, 0, 0, 0, 219, 217, 1, 0, 0, 0, 220, 222, 5, 2, 0, 0, 221, 220,
		1, 0, 0, 0, 221, 222, 1, 0, 0, 0, 222, 223, 1, 0, 0, 0, 223, 224, 5, 45,
		0, 0, 224, 23, 1, 0, 0, 0, 225, 228, 5, 33, 0, 0, 226, 227, 5, 5, 0, 0,
		227, 229, 5, 33, 0, 0, 228, 226, 1, 0, 0, 0, 228, 229, 1, 0, 0, 0, 229,
		25, 1, 0, 0, 0, 230, 242, 5, 40, 0, 0, 231, 236, 3, 28, 14, 0, 232, 233,
		5, 74, 0, 0, 233, 235, 3, 28, 14, 0, 234, 232, 1, 0, 0, 0, 235, 238, 1,
		0, 0, 0, 236, 234, 1, 0, 0, 0, 236, 237, 1, 0, 0, 0, 237, 240, 1, 0, 0,
		0, 238, 236, 1, 0, 0, 0, 239, 241, 5, 2, 0, 0, 240, 239, 1, 0, 0, 0, 240,
		241, 1, 0, 0, 0, 241, 243, 1, 0, 0, 0, 242, 231, 1, 0, 0, 0, 242, 243,
		1, 0, 0, 0, 243, 244, 1, 0, 0, 0, 244, 247, 5, 41, 0, 0, 245, 246, 5, 70,
		0, 0, 246, 248, 3, 30, 15, 0, 247, 245, 1, 0, 0, 0, 247, 248, 1, 0, 0,
		0, 248, 27, 1, 0, 0, 0, 249, 251, 5, 73, 0, 0, 250, 249, 1, 0, 0, 0, 250,
		251, 1, 0, 0, 0, 251, 252, 1, 0, 0, 0, 252, 255, 5, 33, 0, 0, 253, 254,
		5, 75, 0, 0, 254, 256, 3, 30, 15, 0, 255, 253, 1, 0, 0, 0, 255, 256, 1,
		0, 0, 0, 256, 259, 1, 0, 0, 0, 257, 258, 5, 63, 0, 0, 258, 260, 3, 36,
		18, 0, 259, 257, 1, 0, 0, 0, 259, 260, 1, 0, 0, 0, 260, 29, 1, 0, 0, 0,
		261, 266, 3, 32, 16, 0, 262, 263, 5, 55, 0, 0, 263, 265, 3, 32, 16, 0,
		264, 262, 1, 0, 0, 0, 265, 268, 1, 0, 0, 0, 266, 264, 1, 0, 0, 0, 266,
		267, 1, 0, 0, 0, 267, 31, 1, 0, 0, 0, 268, 266, 1, 0, 0, 0, 269, 270, 7,
		1, 0, 0, 270, 33, 1, 0, 0, 0, 271, 274, 3, 8, 4, 0, 272, 274, 3, 36, 18,
		0, 273, 271, 1, 0, 0, 0, 273, 272, 1, 0, 0, 0, 274, 35, 1, 0, 0, 0, 275,
		277, 3, 44, 22, 0, 276, 278, 3, 38, 19, 0, 277, 276, 1, 0, 0, 0, 277, 278,
		1, 0, 0, 0, 278, 294, 1, 0, 0, 0, 279, 280, 5, 16, 0, 0, 280, 284, 3, 26,
		13, 0, 281, 285, 3, 8, 4, 0, 282, 283, 5, 69, 0, 0, 283, 285, 3, 34, 17,
		0, 284, 281, 1, 0, 0, 0, 284, 282, 1, 0, 0, 0, 285, 294, 1, 0, 0, 0, 286,
		288, 5, 28, 0, 0, 287, 289, 3, 36, 18, 0, 288, 287, 1, 0, 0, 0, 288, 289,
		1, 0, 0, 0, 289, 294, 1, 0, 0, 0, 290, 291, 5, 29, 0, 0, 291, 294, 3, 36,
		18, 0, 292, 294, 3, 40, 20, 0, 293, 275, 1, 0, 0, 0, 293, 279, 1, 0, 0,
		0, 293, 286, 1, 0, 0, 0, 293, 290, 1, 0, 0, 0, 293, 292, 1, 0, 0, 0, 294,
		37, 1, 0, 0, 0, 295, 296, 3, 42, 21, 0, 296, 297, 3, 36, 18, 0, 297, 300,
		1, 0, 0, 0, 298, 300, 3, 88, 44, 0, 299, 295, 1, 0, 0, 0, 299, 298, 1,
		0, 0, 0, 300, 39, 1, 0, 0, 0, 301, 303, 7, 2, 0, 0, 302, 304, 5, 33, 0,
		0, 303, 302, 1, 0, 0, 0, 303, 304, 1, 0, 0, 0, 304, 41, 1, 0, 0, 0, 305,
		332, 5, 63, 0, 0, 306, 332, 5, 64, 0, 0, 307, 332, 5, 65, 0, 0, 308, 332,
		5, 66, 0, 0, 309, 332, 5, 67, 0, 0, 310, 332, 5, 46, 0, 0, 311, 332, 5,
		47, 0, 0, 312, 332, 5, 26, 0, 0, 313, 332, 5, 48, 0, 0, 314, 332, 5, 9,
		0, 0, 315, 332, 5, 49, 0, 0, 316, 332, 5, 50, 0, 0, 317, 332, 5, 51, 0,
		0, 318, 332, 5, 52, 0, 0, 319, 332, 5, 53, 0, 0, 320, 332, 5, 54, 0, 0,
		321, 332, 5, 20, 0, 0, 322, 323, 5, 24, 0, 0, 323, 332, 5, 20, 0, 0, 324,
		332, 5, 56, 0, 0, 325, 332, 5, 57, 0, 0, 326, 332, 5, 58, 0, 0, 327, 332,
		5, 59, 0, 0, 328, 332, 5, 60, 0, 0, 329, 332, 5, 61, 0, 0, 330, 332, 5,
		62, 0, 0, 331, 305, 1, 0, 0, 0, 331, 306, 1, 0, 0, 0, 331, 307, 1, 0, 0,
		0, 331, 308, 1, 0, 0, 0, 331, 309, 1, 0, 0, 0, 331, 310, 1, 0, 0, 0, 331,
		311, 1, 0, 0, 0, 331, 312, 1, 0, 0, 0, 331, 313, 1, 0, 0, 0, 331, 314,
		1, 0, 0, 0, 331, 315, 1, 0, 0, 0, 331, 316, 1, 0, 0, 0, 331, 317, 1, 0,
		0, 0, 331, 318, 1, 0, 0, 0, 331, 319, 1, 0, 0, 0, 331, 320, 1, 0, 0, 0,
		331, 321, 1, 0, 0, 0, 331, 322, 1, 0, 0, 0, 331, 324, 1, 0, 0, 0, 331,
		325, 1, 0, 0, 0, 331, 326, 1, 0, 0, 0, 331, 327, 1, 0, 0, 0, 331, 328,
		1, 0, 0, 0, 331, 329, 1, 0, 0, 0, 331, 330, 1, 0, 0, 0, 332, 43, 1, 0,
		0, 0, 333, 335, 3, 46, 23, 0, 334, 333, 1, 0, 0, 0, 335, 338, 1, 0, 0,
		0, 336, 334, 1, 0, 0, 0, 336, 337, 1, 0, 0, 0, 337, 339, 1, 0, 0, 0, 338,
		336, 1, 0, 0, 0, 339, 344, 3, 56, 28, 0, 340, 343, 3, 48, 24, 0, 341, 343,
		3, 50, 25, 0, 342, 340, 1, 0, 0, 0, 342, 341, 1, 0, 0, 0, 343, 346, 1,
		0, 0, 0, 344, 342, 1, 0, 0, 0, 344, 345, 1, 0, 0, 0, 345, 45, 1, 0, 0,
		0, 346, 344, 1, 0, 0, 0, 347, 348, 7, 3, 0, 0, 348, 47, 1, 0, 0, 0, 349,
		351, 5, 40, 0, 0, 350, 352, 3, 64, 32, 0, 351, 350, 1, 0, 0, 0, 351, 352,
		1, 0, 0, 0, 352, 353, 1, 0, 0, 0, 353, 354, 5, 41, 0, 0, 354, 49, 1, 0,
		0, 0, 355, 358, 3, 52, 26, 0, 356, 358, 3, 54, 27, 0, 357, 355, 1, 0, 0,
		0, 357, 356, 1, 0, 0, 0, 358, 51, 1, 0, 0, 0, 359, 360, 7, 4, 0, 0, 360,
		361, 5, 33, 0, 0, 361, 53, 1, 0, 0, 0, 362, 374, 5, 42, 0, 0, 363, 368,
		3, 36, 18, 0, 364, 366, 5, 75, 0, 0, 365, 367, 3, 36, 18, 0, 366, 365,
		1, 0, 0, 0, 366, 367, 1, 0, 0, 0, 367, 369, 1, 0, 0, 0, 368, 364, 1, 0,
		0, 0, 368, 369, 1, 0, 0, 0, 369, 375, 1, 0, 0, 0, 370, 372, 5, 75, 0, 0,
		371, 373, 3, 36, 18, 0, 372, 371, 1, 0, 0, 0, 372, 373, 1, 0, 0, 0, 373,
		375, 1, 0, 0, 0, 374, 363, 1, 0, 0, 0, 374, 370, 1, 0, 0, 0, 375, 376,
		1, 0, 0, 0, 376, 377, 5, 43, 0, 0, 377, 55, 1, 0, 0, 0, 378, 390, 5, 33,
		0, 0, 379, 390, 3, 58, 29, 0, 380, 390, 3, 72, 36, 0, 381, 390, 3, 110,
		55, 0, 382, 390, 3, 62, 31, 0, 383, 390, 3, 68, 34, 0, 384, 390, 3, 52,
		26, 0, 385, 390, 3, 60, 30, 0, 386, 390, 3, 76, 38, 0, 387, 390, 3, 78,
		39, 0, 388, 390, 3, 82, 41, 0, 389, 378, 1, 0, 0, 0, 389, 379, 1, 0, 0,
		0, 389, 380, 1, 0, 0, 0, 389, 381, 1, 0, 0, 0, 389, 382, 1, 0, 0, 0, 389,
		383, 1, 0, 0, 0, 389, 384, 1, 0, 0, 0, 389, 385, 1, 0, 0, 0, 389, 386,
		1, 0, 0, 0, 389, 387, 1, 0, 0, 0, 389, 388, 1, 0, 0, 0, 390, 57, 1, 0,
		0, 0, 391, 392, 7, 5, 0, 0, 392, 59, 1, 0, 0, 0, 393, 394, 5, 40, 0, 0,
		394, 395, 3, 36, 18, 0, 395, 396, 5, 41, 0, 0, 396, 61, 1, 0, 0, 0, 397,
		399, 5, 42, 0, 0, 398, 400, 3, 64, 32, 0, 399, 398, 1, 0, 0, 0, 399, 400,
		1, 0, 0, 0, 400, 401, 1, 0, 0, 0, 401, 402, 5, 43, 0, 0, 402, 63, 1, 0,
		0, 0, 403, 408, 3, 66, 33, 0, 404, 405, 5, 74, 0, 0, 405, 407, 3, 66, 33,
		0, 406, 404, 1, 0, 0, 0, 407, 410, 1, 0, 0, 0, 408, 406, 1, 0, 0, 0, 408,
		409, 1, 0, 0, 0, 409, 412, 1, 0, 0, 0, 410, 408, 1, 0, 0, 0, 411, 413,
		5, 2, 0, 0, 412, 411, 1, 0, 0, 0, 412, 413, 1, 0, 0, 0, 413, 65, 1, 0,
		0, 0, 414, 416, 5, 73, 0, 0, 415, 414, 1, 0, 0, 0, 415, 416, 1, 0, 0, 0,
		416, 417, 1, 0, 0, 0, 417, 418, 3, 36, 18, 0, 418, 67, 1, 0, 0, 0, 419,
		431, 5, 44, 0, 0, 420, 425, 3, 70, 35, 0, 421, 422, 5, 74, 0, 0, 422, 424,
		3, 70, 35, 0, 423, 421, 1, 0, 0, 0, 424, 427, 1, 0, 0, 0, 425, 423, 1,
		0, 0, 0, 425, 426, 1, 0, 0, 0, 426, 429, 1, 0, 0, 0, 427, 425, 1, 0, 0,
		0, 428, 430, 5, 2, 0, 0, 429, 428, 1, 0, 0, 0, 429, 430, 1, 0, 0, 0, 430,
		432, 1, 0, 0, 0, 431, 420, 1, 0, 0, 0, 431, 432, 1, 0, 0, 0, 432, 433,
		1, 0, 0, 0, 433, 434, 5, 45, 0, 0, 434, 69, 1, 0, 0, 0, 435, 438, 5, 33,
		0, 0, 436, 437, 5, 75, 0, 0, 437, 439, 3, 36, 18, 0, 438, 436, 1, 0, 0,
		0, 438, 439, 1, 0, 0, 0, 439, 453, 1, 0, 0, 0, 440, 446, 3, 72, 36, 0,
		441, 442, 5, 42, 0, 0, 442, 443, 3, 36, 18, 0, 443, 444, 5, 43, 0, 0, 444,
		446, 1, 0, 0, 0, 445, 440, 1, 0, 0, 0, 445, 441, 1, 0, 0, 0, 446, 447,
		1, 0, 0, 0, 447, 448, 5, 75, 0, 0, 448, 449, 3, 36, 18, 0, 449, 453, 1,
		0, 0, 0, 450, 451, 5, 73, 0, 0, 451, 453, 3, 36, 18, 0, 452, 435, 1, 0,
		0, 0, 452, 445, 1, 0, 0, 0, 452, 450, 1, 0, 0, 0, 453, 71, 1, 0, 0, 0,
		454, 465, 5, 36, 0, 0, 455, 460, 5, 38, 0, 0, 456, 459, 5, 84, 0, 0, 457,
		459, 3, 74, 37, 0, 458, 456, 1, 0, 0, 0, 458, 457, 1, 0, 0, 0, 459, 462,
		1, 0, 0, 0, 460, 458, 1, 0, 0, 0, 460, 461, 1, 0, 0, 0, 461, 463, 1, 0,
		0, 0, 462, 460, 1, 0, 0, 0, 463, 465, 5, 82, 0, 0, 464, 454, 1, 0, 0, 0,
		464, 455, 1, 0, 0, 0, 465, 73, 1, 0, 0, 0, 466, 467, 5, 83, 0, 0, 467,
		468, 3, 36, 18, 0, 468, 469, 5, 45, 0, 0, 469, 75, 1, 0, 0, 0, 470, 471,
		5, 18, 0, 0, 471, 472, 3, 36, 18, 0, 472, 478, 3, 8, 4, 0, 473, 476, 5,
		13, 0, 0, 474, 477, 3, 8, 4, 0, 475, 477, 3, 76, 38, 0, 476, 474, 1, 0,
		0, 0, 476, 475, 1, 0, 0, 0, 477, 479, 1, 0, 0, 0, 478, 473, 1, 0, 0, 0,
		478, 479, 1, 0, 0, 0, 479, 77, 1, 0, 0, 0, 480, 481, 5, 22, 0, 0, 481,
		482, 3, 36, 18, 0, 482, 484, 5, 1, 0, 0, 483, 485, 3, 80, 40, 0, 484, 483,
		1, 0, 0, 0, 484, 485, 1, 0, 0, 0, 485, 495, 1, 0, 0, 0, 486, 489, 5, 74,
		0, 0, 487, 489, 3, 6, 3, 0, 488, 486, 1, 0, 0, 0, 488, 487, 1, 0, 0, 0,
		489, 491, 1, 0, 0, 0, 490, 492, 3, 80, 40, 0, 491, 490, 1, 0, 0, 0, 491,
		492, 1, 0, 0, 0, 492, 494, 1, 0, 0, 0, 493, 488, 1, 0, 0, 0, 494, 497,
		1, 0, 0, 0, 495, 493, 1, 0, 0, 0, 495, 496, 1, 0, 0, 0, 496, 498, 1, 0,
		0, 0, 497, 495, 1, 0, 0, 0, 498, 499, 5, 45, 0, 0, 499, 79, 1, 0, 0, 0,
		500, 503, 3, 96, 48, 0, 501, 502, 5, 18, 0, 0, 502, 504, 3, 36, 18, 0,
		503, 501, 1, 0, 0, 0, 503, 504, 1, 0, 0, 0, 504, 505, 1, 0, 0, 0, 505,
		506, 5, 69, 0, 0, 506, 507, 3, 34, 17, 0, 507, 81, 1, 0, 0, 0, 508, 509,
		5, 31, 0, 0, 509, 515, 3, 8, 4, 0, 510, 512, 3, 84, 42, 0, 511, 513, 3,
		86, 43, 0, 512, 511, 1, 0, 0, 0, 512, 513, 1, 0, 0, 0, 513, 516, 1, 0,
		0, 0, 514, 516, 3, 86, 43, 0, 515, 510, 1, 0, 0, 0, 515, 514, 1, 0, 0,
		0, 516, 83, 1, 0, 0, 0, 517, 519, 5, 11, 0, 0, 518, 520, 5, 33, 0, 0, 519,
		518, 1, 0, 0, 0, 519, 520, 1, 0, 0, 0, 520, 521, 1, 0, 0, 0, 521, 522,
		3, 8, 4, 0, 522, 85, 1, 0, 0, 0, 523, 524, 5, 15, 0, 0, 524, 525, 3, 8,
		4, 0, 525, 87, 1, 0, 0, 0, 526, 535, 5, 55, 0, 0, 527, 529, 3, 90, 45,
		0, 528, 530, 3, 38, 19, 0, 529, 528, 1, 0, 0, 0, 529, 530, 1, 0, 0, 0,
		530, 536, 1, 0, 0, 0, 531, 533, 3, 92, 46, 0, 532, 534, 3, 88, 44, 0, 533,
		532, 1, 0, 0, 0, 533, 534, 1, 0, 0, 0, 534, 536, 1, 0, 0, 0, 535, 527,
		1, 0, 0, 0, 535, 531, 1, 0, 0, 0, 536, 89, 1, 0, 0, 0, 537, 542, 5, 33,
		0, 0, 538, 539, 5, 71, 0, 0, 539, 541, 5, 33, 0, 0, 540, 538, 1, 0, 0,
		0, 541, 544, 1, 0, 0, 0, 542, 540, 1, 0, 0, 0, 542, 543, 1, 0, 0, 0, 543,
		552, 1, 0, 0, 0, 544, 542, 1, 0, 0, 0, 545, 549, 3, 48, 24, 0, 546, 548,
		3, 50, 25, 0, 547, 546, 1, 0, 0, 0, 548, 551, 1, 0, 0, 0, 549, 547, 1,
		0, 0, 0, 549, 550, 1, 0, 0, 0, 550, 553, 1, 0, 0, 0, 551, 549, 1, 0, 0,
		0, 552, 545, 1, 0, 0, 0, 552, 553, 1, 0, 0, 0, 553, 563, 1, 0, 0, 0, 554,
		558, 3, 52, 26, 0, 555, 557, 3, 50, 25, 0, 556, 555, 1, 0, 0, 0, 557, 560,
		1, 0, 0, 0, 558, 556, 1, 0, 0, 0, 558, 559, 1, 0, 0, 0, 559, 563, 1, 0,
		0, 0, 560, 558, 1, 0, 0, 0, 561, 563, 3, 110, 55, 0, 562, 537, 1, 0, 0,
		0, 562, 554, 1, 0, 0, 0, 562, 561, 1, 0, 0, 0, 563, 91, 1, 0, 0, 0, 564,
		565, 5, 16, 0, 0, 565, 572, 3, 26, 13, 0, 566, 573, 3, 8, 4, 0, 567, 570,
		5, 69, 0, 0, 568, 571, 3, 8, 4, 0, 569, 571, 3, 94, 47, 0, 570, 568, 1,
		0, 0, 0, 570, 569, 1, 0, 0, 0, 571, 573, 1, 0, 0, 0, 572, 566, 1, 0, 0,
		0, 572, 567, 1, 0, 0, 0, 573, 93, 1, 0, 0, 0, 574, 578, 3, 44, 22, 0, 575,
		576, 3, 42, 21, 0, 576, 577, 3, 94, 47, 0, 577, 579, 1, 0, 0, 0, 578, 575,
		1, 0, 0, 0, 578, 579, 1, 0, 0, 0, 579, 589, 1, 0, 0, 0, 580, 589, 3, 92,
		46, 0, 581, 583, 5, 28, 0, 0, 582, 584, 3, 94, 47, 0, 583, 582, 1, 0, 0,
		0, 583, 584, 1, 0, 0, 0, 584, 589, 1, 0, 0, 0, 585, 586, 5, 29, 0, 0, 586,
		589, 3, 94, 47, 0, 587, 589, 3, 40, 20, 0, 588, 574, 1, 0, 0, 0, 588, 580,
		1, 0, 0, 0, 588, 581, 1, 0, 0, 0, 588, 585, 1, 0, 0, 0, 588, 587, 1, 0,
		0, 0, 589, 95, 1, 0, 0, 0, 590, 595, 3, 98, 49, 0, 591, 592, 5, 55, 0,
		0, 592, 594, 3, 98, 49, 0, 593, 591, 1, 0, 0, 0, 594, 597, 1, 0, 0, 0,
		595, 593, 1, 0, 0, 0, 595, 596, 1, 0, 0, 0, 596, 97, 1, 0, 0, 0, 597, 595,
		1, 0, 0, 0, 598, 606, 5, 33, 0, 0, 599, 606, 3, 58, 29, 0, 600, 601, 5,
		57, 0, 0, 601, 606, 5, 34, 0, 0, 602, 606, 3, 72, 36, 0, 603, 606, 3, 100,
		50, 0, 604, 606, 3, 104, 52, 0, 605, 598, 1, 0, 0, 0, 605, 599, 1, 0, 0,
		0, 605, 600, 1, 0, 0, 0, 605, 602, 1, 0, 0, 0, 605, 603, 1, 0, 0, 0, 605,
		604, 1, 0, 0, 0, 606, 99, 1, 0, 0, 0, 607, 619, 5, 42, 0, 0, 608, 613,
		3, 102, 51, 0, 609, 610, 5, 74, 0, 0, 610, 612, 3, 102, 51, 0, 611, 609,
		1, 0, 0, 0, 612, 615, 1, 0, 0, 0, 613, 611, 1, 0, 0, 0, 613, 614, 1, 0,
		0, 0, 614, 617, 1, 0, 0, 0, 615, 613, 1, 0, 0, 0, 616, 618, 5, 2, 0, 0,
		617, 616, 1, 0, 0, 0, 617, 618, 1, 0, 0, 0, 618, 620, 1, 0, 0, 0, 619,
		608, 1, 0, 0, 0, 619, 620, 1, 0, 0, 0, 620, 621, 1, 0, 0, 0, 621, 622,
		5, 43, 0, 0, 622, 101, 1, 0, 0, 0, 623, 626, 3, 96, 48, 0, 624, 626, 3,
		108, 54, 0, 625, 623, 1, 0, 0, 0, 625, 624, 1, 0, 0, 0, 626, 103, 1, 0,
		0, 0, 627, 639, 5, 44, 0, 0, 628, 633, 3, 106, 53, 0, 629, 630, 5, 74,
		0, 0, 630, 632, 3, 106, 53, 0, 631, 629, 1, 0, 0, 0, 632, 635, 1, 0, 0,
		0, 633, 631, 1, 0, 0, 0, 633, 634, 1, 0, 0, 0, 634, 637, 1, 0, 0, 0, 635,
		633, 1, 0, 0, 0, 636, 638, 5, 2, 0, 0, 637, 636, 1, 0, 0, 0, 637, 638,
		1, 0, 0, 0, 638, 640, 1, 0, 0, 0, 639, 628, 1, 0, 0, 0, 639, 640, 1, 0,
		0, 0, 640, 641, 1, 0, 0, 0, 641, 642, 5, 45, 0, 0, 642, 105, 1, 0, 0, 0,
		643, 646, 5, 33, 0, 0, 644, 645, 5, 75, 0, 0, 645, 647, 3, 96, 48, 0, 646,
		644, 1, 0, 0, 0, 646, 647, 1, 0, 0, 0, 647, 654, 1, 0, 0, 0, 648, 649,
		3, 72, 36, 0, 649, 650, 5, 75, 0, 0, 650, 651, 3, 96, 48, 0, 651, 654,
		1, 0, 0, 0, 652, 654, 3, 108, 54, 0, 653, 643, 1, 0, 0, 0, 653, 648, 1,
		0, 0, 0, 653, 652, 1, 0, 0, 0, 654, 107, 1, 0, 0, 0, 655, 657, 5, 73, 0,
		0, 656, 658, 5, 33, 0, 0, 657, 656, 1, 0, 0, 0, 657, 658, 1, 0, 0, 0, 658,
		109, 1, 0, 0, 0, 659, 660, 5, 39, 0, 0, 660, 665, 3, 112, 56, 0, 661, 662,
		5, 55, 0, 0, 662, 664, 3, 112, 56, 0, 663, 661, 1, 0, 0, 0, 664, 667, 1,
		0, 0, 0, 665, 663, 1, 0, 0, 0, 665, 666, 1, 0, 0, 0, 666, 668, 1, 0, 0,
		0, 667, 665, 1, 0, 0, 0, 668, 669, 5, 85, 0, 0, 669, 111, 1, 0, 0, 0, 670,
		675, 3, 114, 57, 0, 671, 672, 5, 8, 0, 0, 672, 674, 3, 114, 57, 0, 673,
		671, 1, 0, 0, 0, 674, 677, 1, 0, 0, 0, 675, 673, 1, 0, 0, 0, 675, 676,
		1, 0, 0, 0, 676, 113, 1, 0, 0, 0, 677, 675, 1, 0, 0, 0, 678, 683, 3, 116,
		58, 0, 679, 680, 5, 89, 0, 0, 680, 683, 3, 116, 58, 0, 681, 683, 5, 90,
		0, 0, 682, 678, 1, 0, 0, 0, 682, 679, 1, 0, 0, 0, 682, 681, 1, 0, 0, 0,
		683, 115, 1, 0, 0, 0, 684, 689, 5, 91, 0, 0, 685, 689, 5, 88, 0, 0, 686,
		689, 3, 72, 36, 0, 687, 689, 3, 74, 37, 0, 688, 684, 1, 0, 0, 0, 688, 685,
		1, 0, 0, 0, 688, 686, 1, 0, 0, 0, 688, 687, 1, 0, 0, 0, 689, 690, 1, 0,
		0, 0, 690, 688, 1, 0, 0, 0, 690, 691, 1, 0, 0, 0, 691, 117, 1, 0, 0, 0,
		97, 122, 125, 133, 137, 141, 151, 155, 159, 163, 167, 171, 176, 187, 203,
		209, 217, 221, 228, 236, 240, 242, 247, 250, 255, 259, 266, 273, 277, 284,
		288, 293, 299, 303, 331, 336, 342, 344, 351, 357, 366, 368, 372, 374, 389,
		399, 408, 412, 415, 425, 429, 431, 438, 445, 452, 458, 460, 464, 476, 478,
		484, 488, 491, 495, 503, 512, 515, 519, 529, 533, 535, 542, 549, 552, 558,
		562, 570, 572, 578, 583, 588, 595, 605, 613, 617, 619, 625, 633, 637, 639,
		646, 653, 657, 665, 675, 682, 688, 690,
	}
	deserializer := antlr.NewATNDeserializer(nil)
	staticData.atn = deserializer.Deserialize(staticData.serializedATN)
	atn := staticData.atn
	staticData.decisionToDFA = make([]*antlr.DFA, len(atn.DecisionToState))
	decisionToDFA := staticData.decisionToDFA
	for index, state := range atn.DecisionToState {
		decisionToDFA[index] = antlr.NewDFA(state, index)
	}
}

// IshParserInit initializes any static state used to implement IshParser. By default the
// static state used to implement the parser is lazily initialized during the first call to
// NewIshParser(). You can call this function if you wish to initialize the static state ahead
// of time.
func IshParserInit() {
	staticData := &IshParserParserStaticData
	staticData.once.Do(ishparserParserInit)
}

// NewIshParser produces a new parser instance for the optional input antlr.TokenStream.
func NewIshParser(input antlr.TokenStream) *IshParser {
	IshParserInit()
	this := new(IshParser)
	this.BaseParser = antlr.NewBaseParser(input)
	staticData := &IshParserParserStaticData
	this.Interpreter = antlr.NewParserATNSimulator(this, staticData.atn, staticData.decisionToDFA, staticData.PredictionContextCache)
	this.RuleNames = staticData.RuleNames
	this.LiteralNames = staticData.LiteralNames
	this.SymbolicNames = staticData.SymbolicNames
	this.GrammarFileName = "IshParser.g4"

	return this
}

// IshParser tokens.
const (
	IshParserEOF                 = antlr.TokenEOF
	IshParserBLOCK_OPEN          = 1
	IshParserTRAILING_COMMA      = 2
	IshParserNAMED_FN            = 3
	IshParserLABEL               = 4
	IshParserAS                  = 5
	IshParserFROM                = 6
	IshParserDIALECT             = 7
	IshParserGAP                 = 8
	IshParserAND                 = 9
	IshParserBREAK               = 10
	IshParserCATCH               = 11
	IshParserCONTINUE            = 12
	IshParserELSE                = 13
	IshParserFALSE               = 14
	IshParserFINALLY             = 15
	IshParserFN                  = 16
	IshParserFOR                 = 17
	IshParserIF                  = 18
	IshParserIMPORT              = 19
	IshParserIN                  = 20
	IshParserLET                 = 21
	IshParserMATCH               = 22
	IshParserMUT                 = 23
	IshParserNOT                 = 24
	IshParserNULL                = 25
	IshParserOR                  = 26
	IshParserPUB                 = 27
	IshParserRETURN              = 28
	IshParserTHROW               = 29
	IshParserTRUE                = 30
	IshParserTRY                 = 31
	IshParserWHILE               = 32
	IshParserNAME                = 33
	IshParserNUMBER              = 34
	IshParserBAD_NUMBER          = 35
	IshParserRAW_STRING          = 36
	IshParserUNCLOSED_RAW_STRING = 37
	IshParserSTRING_OPEN         = 38
	IshParserCOMMAND_OPEN        = 39
	IshParserPAREN_OPEN          = 40
	IshParserPAREN_CLOSE         = 41
	IshParserBRACKET_OPEN        = 42
	IshParserBRACKET_CLOSE       = 43
	IshParserBRACE_OPEN          = 44
	IshParserBRACE_CLOSE         = 45
	IshParserCOALESCE            = 46
	IshParserOR_OR               = 47
	IshParserAND_AND             = 48
	IshParserEQUAL               = 49
	IshParserNOT_EQUAL           = 50
	IshParserLESS                = 51
	IshParserLESS_EQUAL          = 52
	IshParserGREATER             = 53
	IshParserGREATER_EQUAL       = 54
	IshParserPIPE                = 55
	IshParserPLUS                = 56
	IshParserMINUS               = 57
	IshParserSTAR                = 58
	IshParserSLASH               = 59
	IshParserSLASH_SLASH         = 60
	IshParserPERCENT             = 61
	IshParserCARET               = 62
	IshParserASSIGN              = 63
	IshParserPLUS_ASSIGN         = 64
	IshParserMINUS_ASSIGN        = 65
	IshParserSTAR_ASSIGN         = 66
	IshParserSLASH_ASSIGN        = 67
	IshParserBANG                = 68
	IshParserFAT_ARROW           = 69
	IshParserARROW               = 70
	IshParserDOT                 = 71
	IshParserQUESTION_DOT        = 72
	IshParserELLIPSIS            = 73
	IshParserCOMMA               = 74
	IshParserCOLON               = 75
	IshParserSEMICOLON           = 76
	IshParserNEWLINE             = 77
	IshParserSPACE               = 78
	IshParserATTRIBUTE           = 79
	IshParserCOMMENT             = 80
	IshParserUNKNOWN             = 81
	IshParserSTRING_CLOSE        = 82
	IshParserINTERPOLATION       = 83
	IshParserTEXT                = 84
	IshParserCOMMAND_CLOSE       = 85
	IshParserBLANK               = 86
	IshParserCONTINUATION        = 87
	IshParserESCAPE              = 88
	IshParserREDIRECT            = 89
	IshParserDUPLICATE           = 90
	IshParserBARE_TEXT           = 91
	IshParserSHELL_SYNTAX        = 92
)

// IshParser rules.
const (
	IshParserRULE_file          = 0
	IshParserRULE_dialect       = 1
	IshParserRULE_statements    = 2
	IshParserRULE_separator     = 3
	IshParserRULE_block         = 4
	IshParserRULE_statement     = 5
	IshParserRULE_binding       = 6
	IshParserRULE_function      = 7
	IshParserRULE_forLoop       = 8
	IshParserRULE_whileLoop     = 9
	IshParserRULE_importation   = 10
	IshParserRULE_importNames   = 11
	IshParserRULE_importName    = 12
	IshParserRULE_signature     = 13
	IshParserRULE_parameter     = 14
	IshParserRULE_typeUnion     = 15
	IshParserRULE_typeName      = 16
	IshParserRULE_body          = 17
	IshParserRULE_expression    = 18
	IshParserRULE_operation     = 19
	IshParserRULE_branch        = 20
	IshParserRULE_infix         = 21
	IshParserRULE_operand       = 22
	IshParserRULE_prefix        = 23
	IshParserRULE_arguments     = 24
	IshParserRULE_selector      = 25
	IshParserRULE_field         = 26
	IshParserRULE_subscript     = 27
	IshParserRULE_primary       = 28
	IshParserRULE_constant      = 29
	IshParserRULE_group         = 30
	IshParserRULE_array         = 31
	IshParserRULE_items         = 32
	IshParserRULE_item          = 33
	IshParserRULE_record        = 34
	IshParserRULE_entry         = 35
	IshParserRULE_stringLiteral = 36
	IshParserRULE_interpolation = 37
	IshParserRULE_conditional   = 38
	IshParserRULE_matching      = 39
	IshParserRULE_arm           = 40
	IshParserRULE_attempt       = 41
	IshParserRULE_catchClause   = 42
	IshParserRULE_finallyClause = 43
	IshParserRULE_pipe          = 44
	IshParserRULE_stage         = 45
	IshParserRULE_stageLambda   = 46
	IshParserRULE_stageBody     = 47
	IshParserRULE_pattern       = 48
	IshParserRULE_choice        = 49
	IshParserRULE_arrayPattern  = 50
	IshParserRULE_itemPattern   = 51
	IshParserRULE_recordPattern = 52
	IshParserRULE_fieldPattern  = 53
	IshParserRULE_restPattern   = 54
	IshParserRULE_command       = 55
	IshParserRULE_program       = 56
	IshParserRULE_element       = 57
	IshParserRULE_word          = 58
)

// IFileContext is an interface to support dynamic dispatch.
type IFileContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	EOF() antlr.TerminalNode
	Dialect() IDialectContext
	Statements() IStatementsContext
	Separator() ISeparatorContext

	// IsFileContext differentiates from other interfaces.
	IsFileContext()
}

type FileContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyFileContext() *FileContext {
	var p = new(FileContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_file
	return p
}

func InitEmptyFileContext(p *FileContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_file
}

func (*FileContext) IsFileContext() {}

func NewFileContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FileContext {
	var p = new(FileContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_file

	return p
}

func (s *FileContext) GetParser() antlr.Parser { return s.parser }

func (s *FileContext) EOF() antlr.TerminalNode {
	return s.GetToken(IshParserEOF, 0)
}

func (s *FileContext) Dialect() IDialectContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDialectContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDialectContext)
}

func (s *FileContext) Statements() IStatementsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStatementsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStatementsContext)
}

func (s *FileContext) Separator() ISeparatorContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISeparatorContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISeparatorContext)
}

func (s *FileContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FileContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) File() (localctx IFileContext) {
	localctx = NewFileContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 0, IshParserRULE_file)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(125)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserDIALECT:
		{
			p.SetState(118)
			p.Dialect()
		}
		p.SetState(122)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserSEMICOLON || _la == IshParserNEWLINE {
			{
				p.SetState(119)
				p.Separator()
			}
			{
				p.SetState(120)
				p.Statements()
			}

		}

	case IshParserEOF, IshParserNAMED_FN, IshParserLABEL, IshParserBREAK, IshParserCONTINUE, IshParserFALSE, IshParserFN, IshParserFOR, IshParserIF, IshParserIMPORT, IshParserLET, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserPUB, IshParserRETURN, IshParserTHROW, IshParserTRUE, IshParserTRY, IshParserWHILE, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT, IshParserSEMICOLON, IshParserNEWLINE:
		{
			p.SetState(124)
			p.Statements()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}
	{
		p.SetState(127)
		p.Match(IshParserEOF)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IDialectContext is an interface to support dynamic dispatch.
type IDialectContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	DIALECT() antlr.TerminalNode
	StringLiteral() IStringLiteralContext

	// IsDialectContext differentiates from other interfaces.
	IsDialectContext()
}

type DialectContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyDialectContext() *DialectContext {
	var p = new(DialectContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_dialect
	return p
}

func InitEmptyDialectContext(p *DialectContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_dialect
}

func (*DialectContext) IsDialectContext() {}

func NewDialectContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *DialectContext {
	var p = new(DialectContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_dialect

	return p
}

func (s *DialectContext) GetParser() antlr.Parser { return s.parser }

func (s *DialectContext) DIALECT() antlr.TerminalNode {
	return s.GetToken(IshParserDIALECT, 0)
}

func (s *DialectContext) StringLiteral() IStringLiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *DialectContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *DialectContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Dialect() (localctx IDialectContext) {
	localctx = NewDialectContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 2, IshParserRULE_dialect)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(129)
		p.Match(IshParserDIALECT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(130)
		p.StringLiteral()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IStatementsContext is an interface to support dynamic dispatch.
type IStatementsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllStatement() []IStatementContext
	Statement(i int) IStatementContext
	AllSeparator() []ISeparatorContext
	Separator(i int) ISeparatorContext

	// IsStatementsContext differentiates from other interfaces.
	IsStatementsContext()
}

type StatementsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStatementsContext() *StatementsContext {
	var p = new(StatementsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_statements
	return p
}

func InitEmptyStatementsContext(p *StatementsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_statements
}

func (*StatementsContext) IsStatementsContext() {}

func NewStatementsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StatementsContext {
	var p = new(StatementsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_statements

	return p
}

func (s *StatementsContext) GetParser() antlr.Parser { return s.parser }

func (s *StatementsContext) AllStatement() []IStatementContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IStatementContext); ok {
			len++
		}
	}

	tst := make([]IStatementContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IStatementContext); ok {
			tst[i] = t.(IStatementContext)
			i++
		}
	}

	return tst
}

func (s *StatementsContext) Statement(i int) IStatementContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStatementContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStatementContext)
}

func (s *StatementsContext) AllSeparator() []ISeparatorContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISeparatorContext); ok {
			len++
		}
	}

	tst := make([]ISeparatorContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISeparatorContext); ok {
			tst[i] = t.(ISeparatorContext)
			i++
		}
	}

	return tst
}

func (s *StatementsContext) Separator(i int) ISeparatorContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISeparatorContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISeparatorContext)
}

func (s *StatementsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StatementsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Statements() (localctx IStatementsContext) {
	localctx = NewStatementsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 4, IshParserRULE_statements)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(133)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&144139205456385048) != 0) || ((int64((_la-68)) & ^0x3f) == 0 && ((int64(1)<<(_la-68))&25) != 0) {
		{
			p.SetState(132)
			p.Statement()
		}

	}
	p.SetState(141)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserSEMICOLON || _la == IshParserNEWLINE {
		{
			p.SetState(135)
			p.Separator()
		}
		p.SetState(137)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&144139205456385048) != 0) || ((int64((_la-68)) & ^0x3f) == 0 && ((int64(1)<<(_la-68))&25) != 0) {
			{
				p.SetState(136)
				p.Statement()
			}

		}

		p.SetState(143)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ISeparatorContext is an interface to support dynamic dispatch.
type ISeparatorContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NEWLINE() antlr.TerminalNode
	SEMICOLON() antlr.TerminalNode

	// IsSeparatorContext differentiates from other interfaces.
	IsSeparatorContext()
}

type SeparatorContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySeparatorContext() *SeparatorContext {
	var p = new(SeparatorContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_separator
	return p
}

func InitEmptySeparatorContext(p *SeparatorContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_separator
}

func (*SeparatorContext) IsSeparatorContext() {}

func NewSeparatorContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SeparatorContext {
	var p = new(SeparatorContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_separator

	return p
}

func (s *SeparatorContext) GetParser() antlr.Parser { return s.parser }

func (s *SeparatorContext) NEWLINE() antlr.TerminalNode {
	return s.GetToken(IshParserNEWLINE, 0)
}

func (s *SeparatorContext) SEMICOLON() antlr.TerminalNode {
	return s.GetToken(IshParserSEMICOLON, 0)
}

func (s *SeparatorContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SeparatorContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Separator() (localctx ISeparatorContext) {
	localctx = NewSeparatorContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 6, IshParserRULE_separator)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(144)
		_la = p.GetTokenStream().LA(1)

		if !(_la == IshParserSEMICOLON || _la == IshParserNEWLINE) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IBlockContext is an interface to support dynamic dispatch.
type IBlockContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BLOCK_OPEN() antlr.TerminalNode
	Statements() IStatementsContext
	BRACE_CLOSE() antlr.TerminalNode

	// IsBlockContext differentiates from other interfaces.
	IsBlockContext()
}

type BlockContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyBlockContext() *BlockContext {
	var p = new(BlockContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_block
	return p
}

func InitEmptyBlockContext(p *BlockContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_block
}

func (*BlockContext) IsBlockContext() {}

func NewBlockContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *BlockContext {
	var p = new(BlockContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_block

	return p
}

func (s *BlockContext) GetParser() antlr.Parser { return s.parser }

func (s *BlockContext) BLOCK_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBLOCK_OPEN, 0)
}

func (s *BlockContext) Statements() IStatementsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStatementsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStatementsContext)
}

func (s *BlockContext) BRACE_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_CLOSE, 0)
}

func (s *BlockContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *BlockContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Block() (localctx IBlockContext) {
	localctx = NewBlockContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 8, IshParserRULE_block)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(146)
		p.Match(IshParserBLOCK_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(147)
		p.Statements()
	}
	{
		p.SetState(148)
		p.Match(IshParserBRACE_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IStatementContext is an interface to support dynamic dispatch.
type IStatementContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Binding() IBindingContext
	Function() IFunctionContext
	PUB() antlr.TerminalNode
	ForLoop() IForLoopContext
	WhileLoop() IWhileLoopContext
	LABEL() antlr.TerminalNode
	COLON() antlr.TerminalNode
	Importation() IImportationContext
	Expression() IExpressionContext

	// IsStatementContext differentiates from other interfaces.
	IsStatementContext()
}

type StatementContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStatementContext() *StatementContext {
	var p = new(StatementContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_statement
	return p
}

func InitEmptyStatementContext(p *StatementContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_statement
}

func (*StatementContext) IsStatementContext() {}

func NewStatementContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StatementContext {
	var p = new(StatementContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_statement

	return p
}

func (s *StatementContext) GetParser() antlr.Parser { return s.parser }

func (s *StatementContext) Binding() IBindingContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBindingContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBindingContext)
}

func (s *StatementContext) Function() IFunctionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFunctionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFunctionContext)
}

func (s *StatementContext) PUB() antlr.TerminalNode {
	return s.GetToken(IshParserPUB, 0)
}

func (s *StatementContext) ForLoop() IForLoopContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IForLoopContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IForLoopContext)
}

func (s *StatementContext) WhileLoop() IWhileLoopContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWhileLoopContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWhileLoopContext)
}

func (s *StatementContext) LABEL() antlr.TerminalNode {
	return s.GetToken(IshParserLABEL, 0)
}

func (s *StatementContext) COLON() antlr.TerminalNode {
	return s.GetToken(IshParserCOLON, 0)
}

func (s *StatementContext) Importation() IImportationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IImportationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IImportationContext)
}

func (s *StatementContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *StatementContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StatementContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Statement() (localctx IStatementContext) {
	localctx = NewStatementContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 10, IshParserRULE_statement)
	var _la int

	p.SetState(167)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAMED_FN, IshParserLET, IshParserPUB:
		p.EnterOuterAlt(localctx, 1)
		p.SetState(151)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserPUB {
			{
				p.SetState(150)
				p.Match(IshParserPUB)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		p.SetState(155)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserLET:
			{
				p.SetState(153)
				p.Binding()
			}

		case IshParserNAMED_FN:
			{
				p.SetState(154)
				p.Function()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	case IshParserLABEL, IshParserFOR, IshParserWHILE:
		p.EnterOuterAlt(localctx, 2)
		p.SetState(159)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserLABEL {
			{
				p.SetState(157)
				p.Match(IshParserLABEL)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(158)
				p.Match(IshParserCOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		p.SetState(163)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserFOR:
			{
				p.SetState(161)
				p.ForLoop()
			}

		case IshParserWHILE:
			{
				p.SetState(162)
				p.WhileLoop()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	case IshParserIMPORT:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(165)
			p.Importation()
		}

	case IshParserBREAK, IshParserCONTINUE, IshParserFALSE, IshParserFN, IshParserIF, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserRETURN, IshParserTHROW, IshParserTRUE, IshParserTRY, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(166)
			p.Expression()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IBindingContext is an interface to support dynamic dispatch.
type IBindingContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	LET() antlr.TerminalNode
	Pattern() IPatternContext
	ASSIGN() antlr.TerminalNode
	Expression() IExpressionContext
	MUT() antlr.TerminalNode
	COLON() antlr.TerminalNode
	TypeUnion() ITypeUnionContext

	// IsBindingContext differentiates from other interfaces.
	IsBindingContext()
}

type BindingContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyBindingContext() *BindingContext {
	var p = new(BindingContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_binding
	return p
}

func InitEmptyBindingContext(p *BindingContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_binding
}

func (*BindingContext) IsBindingContext() {}

func NewBindingContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *BindingContext {
	var p = new(BindingContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_binding

	return p
}

func (s *BindingContext) GetParser() antlr.Parser { return s.parser }

func (s *BindingContext) LET() antlr.TerminalNode {
	return s.GetToken(IshParserLET, 0)
}

func (s *BindingContext) Pattern() IPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPatternContext)
}

func (s *BindingContext) ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserASSIGN, 0)
}

func (s *BindingContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *BindingContext) MUT() antlr.TerminalNode {
	return s.GetToken(IshParserMUT, 0)
}

func (s *BindingContext) COLON() antlr.TerminalNode {
	return s.GetToken(IshParserCOLON, 0)
}

func (s *BindingContext) TypeUnion() ITypeUnionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITypeUnionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITypeUnionContext)
}

func (s *BindingContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *BindingContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Binding() (localctx IBindingContext) {
	localctx = NewBindingContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 12, IshParserRULE_binding)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(169)
		p.Match(IshParserLET)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(171)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserMUT {
		{
			p.SetState(170)
			p.Match(IshParserMUT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(173)
		p.Pattern()
	}
	p.SetState(176)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserCOLON {
		{
			p.SetState(174)
			p.Match(IshParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(175)
			p.TypeUnion()
		}

	}
	{
		p.SetState(178)
		p.Match(IshParserASSIGN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(179)
		p.Expression()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IFunctionContext is an interface to support dynamic dispatch.
type IFunctionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAMED_FN() antlr.TerminalNode
	NAME() antlr.TerminalNode
	Signature() ISignatureContext
	Block() IBlockContext
	FAT_ARROW() antlr.TerminalNode
	Body() IBodyContext

	// IsFunctionContext differentiates from other interfaces.
	IsFunctionContext()
}

type FunctionContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyFunctionContext() *FunctionContext {
	var p = new(FunctionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_function
	return p
}

func InitEmptyFunctionContext(p *FunctionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_function
}

func (*FunctionContext) IsFunctionContext() {}

func NewFunctionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FunctionContext {
	var p = new(FunctionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_function

	return p
}

func (s *FunctionContext) GetParser() antlr.Parser { return s.parser }

func (s *FunctionContext) NAMED_FN() antlr.TerminalNode {
	return s.GetToken(IshParserNAMED_FN, 0)
}

func (s *FunctionContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *FunctionContext) Signature() ISignatureContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISignatureContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISignatureContext)
}

func (s *FunctionContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *FunctionContext) FAT_ARROW() antlr.TerminalNode {
	return s.GetToken(IshParserFAT_ARROW, 0)
}

func (s *FunctionContext) Body() IBodyContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBodyContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBodyContext)
}

func (s *FunctionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FunctionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Function() (localctx IFunctionContext) {
	localctx = NewFunctionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 14, IshParserRULE_function)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(181)
		p.Match(IshParserNAMED_FN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(182)
		p.Match(IshParserNAME)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(183)
		p.Signature()
	}
	p.SetState(187)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserBLOCK_OPEN:
		{
			p.SetState(184)
			p.Block()
		}

	case IshParserFAT_ARROW:
		{
			p.SetState(185)
			p.Match(IshParserFAT_ARROW)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(186)
			p.Body()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IForLoopContext is an interface to support dynamic dispatch.
type IForLoopContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	FOR() antlr.TerminalNode
	Pattern() IPatternContext
	IN() antlr.TerminalNode
	Expression() IExpressionContext
	Block() IBlockContext

	// IsForLoopContext differentiates from other interfaces.
	IsForLoopContext()
}

type ForLoopContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyForLoopContext() *ForLoopContext {
	var p = new(ForLoopContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_forLoop
	return p
}

func InitEmptyForLoopContext(p *ForLoopContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_forLoop
}

func (*ForLoopContext) IsForLoopContext() {}

func NewForLoopContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ForLoopContext {
	var p = new(ForLoopContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_forLoop

	return p
}

func (s *ForLoopContext) GetParser() antlr.Parser { return s.parser }

func (s *ForLoopContext) FOR() antlr.TerminalNode {
	return s.GetToken(IshParserFOR, 0)
}

func (s *ForLoopContext) Pattern() IPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPatternContext)
}

func (s *ForLoopContext) IN() antlr.TerminalNode {
	return s.GetToken(IshParserIN, 0)
}

func (s *ForLoopContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *ForLoopContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *ForLoopContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ForLoopContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) ForLoop() (localctx IForLoopContext) {
	localctx = NewForLoopContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 16, IshParserRULE_forLoop)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(189)
		p.Match(IshParserFOR)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(190)
		p.Pattern()
	}
	{
		p.SetState(191)
		p.Match(IshParserIN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(192)
		p.Expression()
	}
	{
		p.SetState(193)
		p.Block()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IWhileLoopContext is an interface to support dynamic dispatch.
type IWhileLoopContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	WHILE() antlr.TerminalNode
	Expression() IExpressionContext
	Block() IBlockContext

	// IsWhileLoopContext differentiates from other interfaces.
	IsWhileLoopContext()
}

type WhileLoopContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyWhileLoopContext() *WhileLoopContext {
	var p = new(WhileLoopContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_whileLoop
	return p
}

func InitEmptyWhileLoopContext(p *WhileLoopContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_whileLoop
}

func (*WhileLoopContext) IsWhileLoopContext() {}

func NewWhileLoopContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *WhileLoopContext {
	var p = new(WhileLoopContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_whileLoop

	return p
}

func (s *WhileLoopContext) GetParser() antlr.Parser { return s.parser }

func (s *WhileLoopContext) WHILE() antlr.TerminalNode {
	return s.GetToken(IshParserWHILE, 0)
}

func (s *WhileLoopContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *WhileLoopContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *WhileLoopContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *WhileLoopContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) WhileLoop() (localctx IWhileLoopContext) {
	localctx = NewWhileLoopContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 18, IshParserRULE_whileLoop)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(195)
		p.Match(IshParserWHILE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(196)
		p.Expression()
	}
	{
		p.SetState(197)
		p.Block()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IImportationContext is an interface to support dynamic dispatch.
type IImportationContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	IMPORT() antlr.TerminalNode
	StringLiteral() IStringLiteralContext
	ImportNames() IImportNamesContext
	FROM() antlr.TerminalNode
	AS() antlr.TerminalNode
	NAME() antlr.TerminalNode

	// IsImportationContext differentiates from other interfaces.
	IsImportationContext()
}

type ImportationContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyImportationContext() *ImportationContext {
	var p = new(ImportationContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_importation
	return p
}

func InitEmptyImportationContext(p *ImportationContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_importation
}

func (*ImportationContext) IsImportationContext() {}

func NewImportationContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ImportationContext {
	var p = new(ImportationContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_importation

	return p
}

func (s *ImportationContext) GetParser() antlr.Parser { return s.parser }

func (s *ImportationContext) IMPORT() antlr.TerminalNode {
	return s.GetToken(IshParserIMPORT, 0)
}

func (s *ImportationContext) StringLiteral() IStringLiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *ImportationContext) ImportNames() IImportNamesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IImportNamesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IImportNamesContext)
}

func (s *ImportationContext) FROM() antlr.TerminalNode {
	return s.GetToken(IshParserFROM, 0)
}

func (s *ImportationContext) AS() antlr.TerminalNode {
	return s.GetToken(IshParserAS, 0)
}

func (s *ImportationContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *ImportationContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ImportationContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Importation() (localctx IImportationContext) {
	localctx = NewImportationContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 20, IshParserRULE_importation)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(199)
		p.Match(IshParserIMPORT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(209)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserRAW_STRING, IshParserSTRING_OPEN:
		{
			p.SetState(200)
			p.StringLiteral()
		}
		p.SetState(203)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserAS {
			{
				p.SetState(201)
				p.Match(IshParserAS)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(202)
				p.Match(IshParserNAME)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	case IshParserBRACE_OPEN:
		{
			p.SetState(205)
			p.ImportNames()
		}
		{
			p.SetState(206)
			p.Match(IshParserFROM)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(207)
			p.StringLiteral()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IImportNamesContext is an interface to support dynamic dispatch.
type IImportNamesContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BRACE_OPEN() antlr.TerminalNode
	AllImportName() []IImportNameContext
	ImportName(i int) IImportNameContext
	BRACE_CLOSE() antlr.TerminalNode
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	TRAILING_COMMA() antlr.TerminalNode

	// IsImportNamesContext differentiates from other interfaces.
	IsImportNamesContext()
}

type ImportNamesContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyImportNamesContext() *ImportNamesContext {
	var p = new(ImportNamesContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_importNames
	return p
}

func InitEmptyImportNamesContext(p *ImportNamesContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_importNames
}

func (*ImportNamesContext) IsImportNamesContext() {}

func NewImportNamesContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ImportNamesContext {
	var p = new(ImportNamesContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_importNames

	return p
}

func (s *ImportNamesContext) GetParser() antlr.Parser { return s.parser }

func (s *ImportNamesContext) BRACE_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_OPEN, 0)
}

func (s *ImportNamesContext) AllImportName() []IImportNameContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IImportNameContext); ok {
			len++
		}
	}

	tst := make([]IImportNameContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IImportNameContext); ok {
			tst[i] = t.(IImportNameContext)
			i++
		}
	}

	return tst
}

func (s *ImportNamesContext) ImportName(i int) IImportNameContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IImportNameContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IImportNameContext)
}

func (s *ImportNamesContext) BRACE_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_CLOSE, 0)
}

func (s *ImportNamesContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *ImportNamesContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *ImportNamesContext) TRAILING_COMMA() antlr.TerminalNode {
	return s.GetToken(IshParserTRAILING_COMMA, 0)
}

func (s *ImportNamesContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ImportNamesContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) ImportNames() (localctx IImportNamesContext) {
	localctx = NewImportNamesContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 22, IshParserRULE_importNames)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(211)
		p.Match(IshParserBRACE_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(212)
		p.ImportName()
	}
	p.SetState(217)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserCOMMA {
		{
			p.SetState(213)
			p.Match(IshParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(214)
			p.ImportName()
		}

		p.SetState(219)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(221)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserTRAILING_COMMA {
		{
			p.SetState(220)
			p.Match(IshParserTRAILING_COMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(223)
		p.Match(IshParserBRACE_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IImportNameContext is an interface to support dynamic dispatch.
type IImportNameContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllNAME() []antlr.TerminalNode
	NAME(i int) antlr.TerminalNode
	AS() antlr.TerminalNode

	// IsImportNameContext differentiates from other interfaces.
	IsImportNameContext()
}

type ImportNameContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyImportNameContext() *ImportNameContext {
	var p = new(ImportNameContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_importName
	return p
}

func InitEmptyImportNameContext(p *ImportNameContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_importName
}

func (*ImportNameContext) IsImportNameContext() {}

func NewImportNameContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ImportNameContext {
	var p = new(ImportNameContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_importName

	return p
}

func (s *ImportNameContext) GetParser() antlr.Parser { return s.parser }

func (s *ImportNameContext) AllNAME() []antlr.TerminalNode {
	return s.GetTokens(IshParserNAME)
}

func (s *ImportNameContext) NAME(i int) antlr.TerminalNode {
	return s.GetToken(IshParserNAME, i)
}

func (s *ImportNameContext) AS() antlr.TerminalNode {
	return s.GetToken(IshParserAS, 0)
}

func (s *ImportNameContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ImportNameContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) ImportName() (localctx IImportNameContext) {
	localctx = NewImportNameContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 24, IshParserRULE_importName)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(225)
		p.Match(IshParserNAME)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(228)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserAS {
		{
			p.SetState(226)
			p.Match(IshParserAS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(227)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ISignatureContext is an interface to support dynamic dispatch.
type ISignatureContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	PAREN_OPEN() antlr.TerminalNode
	PAREN_CLOSE() antlr.TerminalNode
	AllParameter() []IParameterContext
	Parameter(i int) IParameterContext
	ARROW() antlr.TerminalNode
	TypeUnion() ITypeUnionContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	TRAILING_COMMA() antlr.TerminalNode

	// IsSignatureContext differentiates from other interfaces.
	IsSignatureContext()
}

type SignatureContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySignatureContext() *SignatureContext {
	var p = new(SignatureContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_signature
	return p
}

func InitEmptySignatureContext(p *SignatureContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_signature
}

func (*SignatureContext) IsSignatureContext() {}

func NewSignatureContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SignatureContext {
	var p = new(SignatureContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_signature

	return p
}

func (s *SignatureContext) GetParser() antlr.Parser { return s.parser }

func (s *SignatureContext) PAREN_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserPAREN_OPEN, 0)
}

func (s *SignatureContext) PAREN_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserPAREN_CLOSE, 0)
}

func (s *SignatureContext) AllParameter() []IParameterContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IParameterContext); ok {
			len++
		}
	}

	tst := make([]IParameterContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IParameterContext); ok {
			tst[i] = t.(IParameterContext)
			i++
		}
	}

	return tst
}

func (s *SignatureContext) Parameter(i int) IParameterContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IParameterContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IParameterContext)
}

func (s *SignatureContext) ARROW() antlr.TerminalNode {
	return s.GetToken(IshParserARROW, 0)
}

func (s *SignatureContext) TypeUnion() ITypeUnionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITypeUnionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITypeUnionContext)
}

func (s *SignatureContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *SignatureContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *SignatureContext) TRAILING_COMMA() antlr.TerminalNode {
	return s.GetToken(IshParserTRAILING_COMMA, 0)
}

func (s *SignatureContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SignatureContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Signature() (localctx ISignatureContext) {
	localctx = NewSignatureContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 26, IshParserRULE_signature)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(230)
		p.Match(IshParserPAREN_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(242)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserNAME || _la == IshParserELLIPSIS {
		{
			p.SetState(231)
			p.Parameter()
		}
		p.SetState(236)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == IshParserCOMMA {
			{
				p.SetState(232)
				p.Match(IshParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(233)
				p.Parameter()
			}

			p.SetState(238)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		p.SetState(240)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserTRAILING_COMMA {
			{
				p.SetState(239)
				p.Match(IshParserTRAILING_COMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	}
	{
		p.SetState(244)
		p.Match(IshParserPAREN_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(247)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserARROW {
		{
			p.SetState(245)
			p.Match(IshParserARROW)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(246)
			p.TypeUnion()
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IParameterContext is an interface to support dynamic dispatch.
type IParameterContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	ELLIPSIS() antlr.TerminalNode
	COLON() antlr.TerminalNode
	TypeUnion() ITypeUnionContext
	ASSIGN() antlr.TerminalNode
	Expression() IExpressionContext

	// IsParameterContext differentiates from other interfaces.
	IsParameterContext()
}

type ParameterContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyParameterContext() *ParameterContext {
	var p = new(ParameterContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_parameter
	return p
}

func InitEmptyParameterContext(p *ParameterContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_parameter
}

func (*ParameterContext) IsParameterContext() {}

func NewParameterContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ParameterContext {
	var p = new(ParameterContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_parameter

	return p
}

func (s *ParameterContext) GetParser() antlr.Parser { return s.parser }

func (s *ParameterContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *ParameterContext) ELLIPSIS() antlr.TerminalNode {
	return s.GetToken(IshParserELLIPSIS, 0)
}

func (s *ParameterContext) COLON() antlr.TerminalNode {
	return s.GetToken(IshParserCOLON, 0)
}

func (s *ParameterContext) TypeUnion() ITypeUnionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITypeUnionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITypeUnionContext)
}

func (s *ParameterContext) ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserASSIGN, 0)
}

func (s *ParameterContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *ParameterContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ParameterContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Parameter() (localctx IParameterContext) {
	localctx = NewParameterContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 28, IshParserRULE_parameter)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(250)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserELLIPSIS {
		{
			p.SetState(249)
			p.Match(IshParserELLIPSIS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(252)
		p.Match(IshParserNAME)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(255)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserCOLON {
		{
			p.SetState(253)
			p.Match(IshParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(254)
			p.TypeUnion()
		}

	}
	p.SetState(259)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserASSIGN {
		{
			p.SetState(257)
			p.Match(IshParserASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(258)
			p.Expression()
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ITypeUnionContext is an interface to support dynamic dispatch.
type ITypeUnionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllTypeName() []ITypeNameContext
	TypeName(i int) ITypeNameContext
	AllPIPE() []antlr.TerminalNode
	PIPE(i int) antlr.TerminalNode

	// IsTypeUnionContext differentiates from other interfaces.
	IsTypeUnionContext()
}

type TypeUnionContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTypeUnionContext() *TypeUnionContext {
	var p = new(TypeUnionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_typeUnion
	return p
}

func InitEmptyTypeUnionContext(p *TypeUnionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_typeUnion
}

func (*TypeUnionContext) IsTypeUnionContext() {}

func NewTypeUnionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TypeUnionContext {
	var p = new(TypeUnionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_typeUnion

	return p
}

func (s *TypeUnionContext) GetParser() antlr.Parser { return s.parser }

func (s *TypeUnionContext) AllTypeName() []ITypeNameContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ITypeNameContext); ok {
			len++
		}
	}

	tst := make([]ITypeNameContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ITypeNameContext); ok {
			tst[i] = t.(ITypeNameContext)
			i++
		}
	}

	return tst
}

func (s *TypeUnionContext) TypeName(i int) ITypeNameContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITypeNameContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITypeNameContext)
}

func (s *TypeUnionContext) AllPIPE() []antlr.TerminalNode {
	return s.GetTokens(IshParserPIPE)
}

func (s *TypeUnionContext) PIPE(i int) antlr.TerminalNode {
	return s.GetToken(IshParserPIPE, i)
}

func (s *TypeUnionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TypeUnionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) TypeUnion() (localctx ITypeUnionContext) {
	localctx = NewTypeUnionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 30, IshParserRULE_typeUnion)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(261)
		p.TypeName()
	}
	p.SetState(266)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserPIPE {
		{
			p.SetState(262)
			p.Match(IshParserPIPE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(263)
			p.TypeName()
		}

		p.SetState(268)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ITypeNameContext is an interface to support dynamic dispatch.
type ITypeNameContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	NULL() antlr.TerminalNode

	// IsTypeNameContext differentiates from other interfaces.
	IsTypeNameContext()
}

type TypeNameContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTypeNameContext() *TypeNameContext {
	var p = new(TypeNameContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_typeName
	return p
}

func InitEmptyTypeNameContext(p *TypeNameContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_typeName
}

func (*TypeNameContext) IsTypeNameContext() {}

func NewTypeNameContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TypeNameContext {
	var p = new(TypeNameContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_typeName

	return p
}

func (s *TypeNameContext) GetParser() antlr.Parser { return s.parser }

func (s *TypeNameContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *TypeNameContext) NULL() antlr.TerminalNode {
	return s.GetToken(IshParserNULL, 0)
}

func (s *TypeNameContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TypeNameContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) TypeName() (localctx ITypeNameContext) {
	localctx = NewTypeNameContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 32, IshParserRULE_typeName)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(269)
		_la = p.GetTokenStream().LA(1)

		if !(_la == IshParserNULL || _la == IshParserNAME) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IBodyContext is an interface to support dynamic dispatch.
type IBodyContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Block() IBlockContext
	Expression() IExpressionContext

	// IsBodyContext differentiates from other interfaces.
	IsBodyContext()
}

type BodyContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyBodyContext() *BodyContext {
	var p = new(BodyContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_body
	return p
}

func InitEmptyBodyContext(p *BodyContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_body
}

func (*BodyContext) IsBodyContext() {}

func NewBodyContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *BodyContext {
	var p = new(BodyContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_body

	return p
}

func (s *BodyContext) GetParser() antlr.Parser { return s.parser }

func (s *BodyContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *BodyContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *BodyContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *BodyContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Body() (localctx IBodyContext) {
	localctx = NewBodyContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 34, IshParserRULE_body)
	p.SetState(273)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserBLOCK_OPEN:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(271)
			p.Block()
		}

	case IshParserBREAK, IshParserCONTINUE, IshParserFALSE, IshParserFN, IshParserIF, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserRETURN, IshParserTHROW, IshParserTRUE, IshParserTRY, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(272)
			p.Expression()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IExpressionContext is an interface to support dynamic dispatch.
type IExpressionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Operand() IOperandContext
	Operation() IOperationContext
	FN() antlr.TerminalNode
	Signature() ISignatureContext
	Block() IBlockContext
	FAT_ARROW() antlr.TerminalNode
	Body() IBodyContext
	RETURN() antlr.TerminalNode
	Expression() IExpressionContext
	THROW() antlr.TerminalNode
	Branch() IBranchContext

	// IsExpressionContext differentiates from other interfaces.
	IsExpressionContext()
}

type ExpressionContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyExpressionContext() *ExpressionContext {
	var p = new(ExpressionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_expression
	return p
}

func InitEmptyExpressionContext(p *ExpressionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_expression
}

func (*ExpressionContext) IsExpressionContext() {}

func NewExpressionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ExpressionContext {
	var p = new(ExpressionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_expression

	return p
}

func (s *ExpressionContext) GetParser() antlr.Parser { return s.parser }

func (s *ExpressionContext) Operand() IOperandContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOperandContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOperandContext)
}

func (s *ExpressionContext) Operation() IOperationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOperationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOperationContext)
}

func (s *ExpressionContext) FN() antlr.TerminalNode {
	return s.GetToken(IshParserFN, 0)
}

func (s *ExpressionContext) Signature() ISignatureContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISignatureContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISignatureContext)
}

func (s *ExpressionContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *ExpressionContext) FAT_ARROW() antlr.TerminalNode {
	return s.GetToken(IshParserFAT_ARROW, 0)
}

func (s *ExpressionContext) Body() IBodyContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBodyContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBodyContext)
}

func (s *ExpressionContext) RETURN() antlr.TerminalNode {
	return s.GetToken(IshParserRETURN, 0)
}

func (s *ExpressionContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *ExpressionContext) THROW() antlr.TerminalNode {
	return s.GetToken(IshParserTHROW, 0)
}

func (s *ExpressionContext) Branch() IBranchContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBranchContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBranchContext)
}

func (s *ExpressionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ExpressionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Expression() (localctx IExpressionContext) {
	localctx = NewExpressionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 36, IshParserRULE_expression)
	var _la int

	p.SetState(293)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserFALSE, IshParserIF, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserTRUE, IshParserTRY, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(275)
			p.Operand()
		}
		p.SetState(277)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-9)) & ^0x3f) == 0 && ((int64(1)<<(_la-9))&576460614864635905) != 0 {
			{
				p.SetState(276)
				p.Operation()
			}

		}

	case IshParserFN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(279)
			p.Match(IshParserFN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(280)
			p.Signature()
		}
		p.SetState(284)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserBLOCK_OPEN:
			{
				p.SetState(281)
				p.Block()
			}

		case IshParserFAT_ARROW:
			{
				p.SetState(282)
				p.Match(IshParserFAT_ARROW)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(283)
				p.Body()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	case IshParserRETURN:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(286)
			p.Match(IshParserRETURN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(288)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-10)) & ^0x3f) == 0 && ((int64(1)<<(_la-10))&7205900164731294037) != 0 {
			{
				p.SetState(287)
				p.Expression()
			}

		}

	case IshParserTHROW:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(290)
			p.Match(IshParserTHROW)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(291)
			p.Expression()
		}

	case IshParserBREAK, IshParserCONTINUE:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(292)
			p.Branch()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IOperationContext is an interface to support dynamic dispatch.
type IOperationContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Infix() IInfixContext
	Expression() IExpressionContext
	Pipe() IPipeContext

	// IsOperationContext differentiates from other interfaces.
	IsOperationContext()
}

type OperationContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyOperationContext() *OperationContext {
	var p = new(OperationContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_operation
	return p
}

func InitEmptyOperationContext(p *OperationContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_operation
}

func (*OperationContext) IsOperationContext() {}

func NewOperationContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OperationContext {
	var p = new(OperationContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_operation

	return p
}

func (s *OperationContext) GetParser() antlr.Parser { return s.parser }

func (s *OperationContext) Infix() IInfixContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInfixContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInfixContext)
}

func (s *OperationContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *OperationContext) Pipe() IPipeContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPipeContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPipeContext)
}

func (s *OperationContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OperationContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Operation() (localctx IOperationContext) {
	localctx = NewOperationContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 38, IshParserRULE_operation)
	p.SetState(299)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserAND, IshParserIN, IshParserNOT, IshParserOR, IshParserCOALESCE, IshParserOR_OR, IshParserAND_AND, IshParserEQUAL, IshParserNOT_EQUAL, IshParserLESS, IshParserLESS_EQUAL, IshParserGREATER, IshParserGREATER_EQUAL, IshParserPLUS, IshParserMINUS, IshParserSTAR, IshParserSLASH, IshParserSLASH_SLASH, IshParserPERCENT, IshParserCARET, IshParserASSIGN, IshParserPLUS_ASSIGN, IshParserMINUS_ASSIGN, IshParserSTAR_ASSIGN, IshParserSLASH_ASSIGN:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(295)
			p.Infix()
		}
		{
			p.SetState(296)
			p.Expression()
		}

	case IshParserPIPE:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(298)
			p.Pipe()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IBranchContext is an interface to support dynamic dispatch.
type IBranchContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BREAK() antlr.TerminalNode
	CONTINUE() antlr.TerminalNode
	NAME() antlr.TerminalNode

	// IsBranchContext differentiates from other interfaces.
	IsBranchContext()
}

type BranchContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyBranchContext() *BranchContext {
	var p = new(BranchContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_branch
	return p
}

func InitEmptyBranchContext(p *BranchContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_branch
}

func (*BranchContext) IsBranchContext() {}

func NewBranchContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *BranchContext {
	var p = new(BranchContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_branch

	return p
}

func (s *BranchContext) GetParser() antlr.Parser { return s.parser }

func (s *BranchContext) BREAK() antlr.TerminalNode {
	return s.GetToken(IshParserBREAK, 0)
}

func (s *BranchContext) CONTINUE() antlr.TerminalNode {
	return s.GetToken(IshParserCONTINUE, 0)
}

func (s *BranchContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *BranchContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *BranchContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Branch() (localctx IBranchContext) {
	localctx = NewBranchContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 40, IshParserRULE_branch)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(301)
		_la = p.GetTokenStream().LA(1)

		if !(_la == IshParserBREAK || _la == IshParserCONTINUE) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}
	p.SetState(303)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserNAME {
		{
			p.SetState(302)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IInfixContext is an interface to support dynamic dispatch.
type IInfixContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	ASSIGN() antlr.TerminalNode
	PLUS_ASSIGN() antlr.TerminalNode
	MINUS_ASSIGN() antlr.TerminalNode
	STAR_ASSIGN() antlr.TerminalNode
	SLASH_ASSIGN() antlr.TerminalNode
	COALESCE() antlr.TerminalNode
	OR_OR() antlr.TerminalNode
	OR() antlr.TerminalNode
	AND_AND() antlr.TerminalNode
	AND() antlr.TerminalNode
	EQUAL() antlr.TerminalNode
	NOT_EQUAL() antlr.TerminalNode
	LESS() antlr.TerminalNode
	LESS_EQUAL() antlr.TerminalNode
	GREATER() antlr.TerminalNode
	GREATER_EQUAL() antlr.TerminalNode
	IN() antlr.TerminalNode
	NOT() antlr.TerminalNode
	PLUS() antlr.TerminalNode
	MINUS() antlr.TerminalNode
	STAR() antlr.TerminalNode
	SLASH() antlr.TerminalNode
	SLASH_SLASH() antlr.TerminalNode
	PERCENT() antlr.TerminalNode
	CARET() antlr.TerminalNode

	// IsInfixContext differentiates from other interfaces.
	IsInfixContext()
}

type InfixContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyInfixContext() *InfixContext {
	var p = new(InfixContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_infix
	return p
}

func InitEmptyInfixContext(p *InfixContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_infix
}

func (*InfixContext) IsInfixContext() {}

func NewInfixContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *InfixContext {
	var p = new(InfixContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_infix

	return p
}

func (s *InfixContext) GetParser() antlr.Parser { return s.parser }

func (s *InfixContext) ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserASSIGN, 0)
}

func (s *InfixContext) PLUS_ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserPLUS_ASSIGN, 0)
}

func (s *InfixContext) MINUS_ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserMINUS_ASSIGN, 0)
}

func (s *InfixContext) STAR_ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserSTAR_ASSIGN, 0)
}

func (s *InfixContext) SLASH_ASSIGN() antlr.TerminalNode {
	return s.GetToken(IshParserSLASH_ASSIGN, 0)
}

func (s *InfixContext) COALESCE() antlr.TerminalNode {
	return s.GetToken(IshParserCOALESCE, 0)
}

func (s *InfixContext) OR_OR() antlr.TerminalNode {
	return s.GetToken(IshParserOR_OR, 0)
}

func (s *InfixContext) OR() antlr.TerminalNode {
	return s.GetToken(IshParserOR, 0)
}

func (s *InfixContext) AND_AND() antlr.TerminalNode {
	return s.GetToken(IshParserAND_AND, 0)
}

func (s *InfixContext) AND() antlr.TerminalNode {
	return s.GetToken(IshParserAND, 0)
}

func (s *InfixContext) EQUAL() antlr.TerminalNode {
	return s.GetToken(IshParserEQUAL, 0)
}

func (s *InfixContext) NOT_EQUAL() antlr.TerminalNode {
	return s.GetToken(IshParserNOT_EQUAL, 0)
}

func (s *InfixContext) LESS() antlr.TerminalNode {
	return s.GetToken(IshParserLESS, 0)
}

func (s *InfixContext) LESS_EQUAL() antlr.TerminalNode {
	return s.GetToken(IshParserLESS_EQUAL, 0)
}

func (s *InfixContext) GREATER() antlr.TerminalNode {
	return s.GetToken(IshParserGREATER, 0)
}

func (s *InfixContext) GREATER_EQUAL() antlr.TerminalNode {
	return s.GetToken(IshParserGREATER_EQUAL, 0)
}

func (s *InfixContext) IN() antlr.TerminalNode {
	return s.GetToken(IshParserIN, 0)
}

func (s *InfixContext) NOT() antlr.TerminalNode {
	return s.GetToken(IshParserNOT, 0)
}

func (s *InfixContext) PLUS() antlr.TerminalNode {
	return s.GetToken(IshParserPLUS, 0)
}

func (s *InfixContext) MINUS() antlr.TerminalNode {
	return s.GetToken(IshParserMINUS, 0)
}

func (s *InfixContext) STAR() antlr.TerminalNode {
	return s.GetToken(IshParserSTAR, 0)
}

func (s *InfixContext) SLASH() antlr.TerminalNode {
	return s.GetToken(IshParserSLASH, 0)
}

func (s *InfixContext) SLASH_SLASH() antlr.TerminalNode {
	return s.GetToken(IshParserSLASH_SLASH, 0)
}

func (s *InfixContext) PERCENT() antlr.TerminalNode {
	return s.GetToken(IshParserPERCENT, 0)
}

func (s *InfixContext) CARET() antlr.TerminalNode {
	return s.GetToken(IshParserCARET, 0)
}

func (s *InfixContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *InfixContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Infix() (localctx IInfixContext) {
	localctx = NewInfixContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 42, IshParserRULE_infix)
	p.SetState(331)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserASSIGN:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(305)
			p.Match(IshParserASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserPLUS_ASSIGN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(306)
			p.Match(IshParserPLUS_ASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserMINUS_ASSIGN:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(307)
			p.Match(IshParserMINUS_ASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserSTAR_ASSIGN:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(308)
			p.Match(IshParserSTAR_ASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserSLASH_ASSIGN:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(309)
			p.Match(IshParserSLASH_ASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserCOALESCE:
		p.EnterOuterAlt(localctx, 6)
		{
			p.SetState(310)
			p.Match(IshParserCOALESCE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserOR_OR:
		p.EnterOuterAlt(localctx, 7)
		{
			p.SetState(311)
			p.Match(IshParserOR_OR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserOR:
		p.EnterOuterAlt(localctx, 8)
		{
			p.SetState(312)
			p.Match(IshParserOR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserAND_AND:
		p.EnterOuterAlt(localctx, 9)
		{
			p.SetState(313)
			p.Match(IshParserAND_AND)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserAND:
		p.EnterOuterAlt(localctx, 10)
		{
			p.SetState(314)
			p.Match(IshParserAND)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserEQUAL:
		p.EnterOuterAlt(localctx, 11)
		{
			p.SetState(315)
			p.Match(IshParserEQUAL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserNOT_EQUAL:
		p.EnterOuterAlt(localctx, 12)
		{
			p.SetState(316)
			p.Match(IshParserNOT_EQUAL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserLESS:
		p.EnterOuterAlt(localctx, 13)
		{
			p.SetState(317)
			p.Match(IshParserLESS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserLESS_EQUAL:
		p.EnterOuterAlt(localctx, 14)
		{
			p.SetState(318)
			p.Match(IshParserLESS_EQUAL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserGREATER:
		p.EnterOuterAlt(localctx, 15)
		{
			p.SetState(319)
			p.Match(IshParserGREATER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserGREATER_EQUAL:
		p.EnterOuterAlt(localctx, 16)
		{
			p.SetState(320)
			p.Match(IshParserGREATER_EQUAL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserIN:
		p.EnterOuterAlt(localctx, 17)
		{
			p.SetState(321)
			p.Match(IshParserIN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserNOT:
		p.EnterOuterAlt(localctx, 18)
		{
			p.SetState(322)
			p.Match(IshParserNOT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(323)
			p.Match(IshParserIN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserPLUS:
		p.EnterOuterAlt(localctx, 19)
		{
			p.SetState(324)
			p.Match(IshParserPLUS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserMINUS:
		p.EnterOuterAlt(localctx, 20)
		{
			p.SetState(325)
			p.Match(IshParserMINUS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserSTAR:
		p.EnterOuterAlt(localctx, 21)
		{
			p.SetState(326)
			p.Match(IshParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserSLASH:
		p.EnterOuterAlt(localctx, 22)
		{
			p.SetState(327)
			p.Match(IshParserSLASH)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserSLASH_SLASH:
		p.EnterOuterAlt(localctx, 23)
		{
			p.SetState(328)
			p.Match(IshParserSLASH_SLASH)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserPERCENT:
		p.EnterOuterAlt(localctx, 24)
		{
			p.SetState(329)
			p.Match(IshParserPERCENT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserCARET:
		p.EnterOuterAlt(localctx, 25)
		{
			p.SetState(330)
			p.Match(IshParserCARET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IOperandContext is an interface to support dynamic dispatch.
type IOperandContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Primary() IPrimaryContext
	AllPrefix() []IPrefixContext
	Prefix(i int) IPrefixContext
	AllArguments() []IArgumentsContext
	Arguments(i int) IArgumentsContext
	AllSelector() []ISelectorContext
	Selector(i int) ISelectorContext

	// IsOperandContext differentiates from other interfaces.
	IsOperandContext()
}

type OperandContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyOperandContext() *OperandContext {
	var p = new(OperandContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_operand
	return p
}

func InitEmptyOperandContext(p *OperandContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_operand
}

func (*OperandContext) IsOperandContext() {}

func NewOperandContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OperandContext {
	var p = new(OperandContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_operand

	return p
}

func (s *OperandContext) GetParser() antlr.Parser { return s.parser }

func (s *OperandContext) Primary() IPrimaryContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPrimaryContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPrimaryContext)
}

func (s *OperandContext) AllPrefix() []IPrefixContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IPrefixContext); ok {
			len++
		}
	}

	tst := make([]IPrefixContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IPrefixContext); ok {
			tst[i] = t.(IPrefixContext)
			i++
		}
	}

	return tst
}

func (s *OperandContext) Prefix(i int) IPrefixContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPrefixContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPrefixContext)
}

func (s *OperandContext) AllArguments() []IArgumentsContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IArgumentsContext); ok {
			len++
		}
	}

	tst := make([]IArgumentsContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IArgumentsContext); ok {
			tst[i] = t.(IArgumentsContext)
			i++
		}
	}

	return tst
}

func (s *OperandContext) Arguments(i int) IArgumentsContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArgumentsContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArgumentsContext)
}

func (s *OperandContext) AllSelector() []ISelectorContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISelectorContext); ok {
			len++
		}
	}

	tst := make([]ISelectorContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISelectorContext); ok {
			tst[i] = t.(ISelectorContext)
			i++
		}
	}

	return tst
}

func (s *OperandContext) Selector(i int) ISelectorContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISelectorContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISelectorContext)
}

func (s *OperandContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OperandContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Operand() (localctx IOperandContext) {
	localctx = NewOperandContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 44, IshParserRULE_operand)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(336)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-24)) & ^0x3f) == 0 && ((int64(1)<<(_la-24))&17600775979009) != 0 {
		{
			p.SetState(333)
			p.Prefix()
		}

		p.SetState(338)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(339)
		p.Primary()
	}
	p.SetState(344)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-40)) & ^0x3f) == 0 && ((int64(1)<<(_la-40))&6442450949) != 0 {
		p.SetState(342)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserPAREN_OPEN:
			{
				p.SetState(340)
				p.Arguments()
			}

		case IshParserBRACKET_OPEN, IshParserDOT, IshParserQUESTION_DOT:
			{
				p.SetState(341)
				p.Selector()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

		p.SetState(346)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IPrefixContext is an interface to support dynamic dispatch.
type IPrefixContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NOT() antlr.TerminalNode
	BANG() antlr.TerminalNode
	MINUS() antlr.TerminalNode

	// IsPrefixContext differentiates from other interfaces.
	IsPrefixContext()
}

type PrefixContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyPrefixContext() *PrefixContext {
	var p = new(PrefixContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_prefix
	return p
}

func InitEmptyPrefixContext(p *PrefixContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_prefix
}

func (*PrefixContext) IsPrefixContext() {}

func NewPrefixContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PrefixContext {
	var p = new(PrefixContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_prefix

	return p
}

func (s *PrefixContext) GetParser() antlr.Parser { return s.parser }

func (s *PrefixContext) NOT() antlr.TerminalNode {
	return s.GetToken(IshParserNOT, 0)
}

func (s *PrefixContext) BANG() antlr.TerminalNode {
	return s.GetToken(IshParserBANG, 0)
}

func (s *PrefixContext) MINUS() antlr.TerminalNode {
	return s.GetToken(IshParserMINUS, 0)
}

func (s *PrefixContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PrefixContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Prefix() (localctx IPrefixContext) {
	localctx = NewPrefixContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 46, IshParserRULE_prefix)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(347)
		_la = p.GetTokenStream().LA(1)

		if !((int64((_la-24)) & ^0x3f) == 0 && ((int64(1)<<(_la-24))&17600775979009) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IArgumentsContext is an interface to support dynamic dispatch.
type IArgumentsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	PAREN_OPEN() antlr.TerminalNode
	PAREN_CLOSE() antlr.TerminalNode
	Items() IItemsContext

	// IsArgumentsContext differentiates from other interfaces.
	IsArgumentsContext()
}

type ArgumentsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyArgumentsContext() *ArgumentsContext {
	var p = new(ArgumentsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_arguments
	return p
}

func InitEmptyArgumentsContext(p *ArgumentsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_arguments
}

func (*ArgumentsContext) IsArgumentsContext() {}

func NewArgumentsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArgumentsContext {
	var p = new(ArgumentsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_arguments

	return p
}

func (s *ArgumentsContext) GetParser() antlr.Parser { return s.parser }

func (s *ArgumentsContext) PAREN_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserPAREN_OPEN, 0)
}

func (s *ArgumentsContext) PAREN_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserPAREN_CLOSE, 0)
}

func (s *ArgumentsContext) Items() IItemsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IItemsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IItemsContext)
}

func (s *ArgumentsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArgumentsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Arguments() (localctx IArgumentsContext) {
	localctx = NewArgumentsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 48, IshParserRULE_arguments)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(349)
		p.Match(IshParserPAREN_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(351)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-10)) & ^0x3f) == 0 && ((int64(1)<<(_la-10))&-2017471872123481771) != 0 {
		{
			p.SetState(350)
			p.Items()
		}

	}
	{
		p.SetState(353)
		p.Match(IshParserPAREN_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ISelectorContext is an interface to support dynamic dispatch.
type ISelectorContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Field() IFieldContext
	Subscript() ISubscriptContext

	// IsSelectorContext differentiates from other interfaces.
	IsSelectorContext()
}

type SelectorContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySelectorContext() *SelectorContext {
	var p = new(SelectorContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_selector
	return p
}

func InitEmptySelectorContext(p *SelectorContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_selector
}

func (*SelectorContext) IsSelectorContext() {}

func NewSelectorContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SelectorContext {
	var p = new(SelectorContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_selector

	return p
}

func (s *SelectorContext) GetParser() antlr.Parser { return s.parser }

func (s *SelectorContext) Field() IFieldContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFieldContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFieldContext)
}

func (s *SelectorContext) Subscript() ISubscriptContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISubscriptContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISubscriptContext)
}

func (s *SelectorContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SelectorContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Selector() (localctx ISelectorContext) {
	localctx = NewSelectorContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 50, IshParserRULE_selector)
	p.SetState(357)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(355)
			p.Field()
		}

	case IshParserBRACKET_OPEN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(356)
			p.Subscript()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IFieldContext is an interface to support dynamic dispatch.
type IFieldContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	DOT() antlr.TerminalNode
	QUESTION_DOT() antlr.TerminalNode

	// IsFieldContext differentiates from other interfaces.
	IsFieldContext()
}

type FieldContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyFieldContext() *FieldContext {
	var p = new(FieldContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_field
	return p
}

func InitEmptyFieldContext(p *FieldContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_field
}

func (*FieldContext) IsFieldContext() {}

func NewFieldContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FieldContext {
	var p = new(FieldContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_field

	return p
}

func (s *FieldContext) GetParser() antlr.Parser { return s.parser }

func (s *FieldContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *FieldContext) DOT() antlr.TerminalNode {
	return s.GetToken(IshParserDOT, 0)
}

func (s *FieldContext) QUESTION_DOT() antlr.TerminalNode {
	return s.GetToken(IshParserQUESTION_DOT, 0)
}

func (s *FieldContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FieldContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Field() (localctx IFieldContext) {
	localctx = NewFieldContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 52, IshParserRULE_field)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(359)
		_la = p.GetTokenStream().LA(1)

		if !(_la == IshParserDOT || _la == IshParserQUESTION_DOT) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}
	{
		p.SetState(360)
		p.Match(IshParserNAME)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ISubscriptContext is an interface to support dynamic dispatch.
type ISubscriptContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetLow returns the low rule contexts.
	GetLow() IExpressionContext

	// GetHigh returns the high rule contexts.
	GetHigh() IExpressionContext

	// SetLow sets the low rule contexts.
	SetLow(IExpressionContext)

	// SetHigh sets the high rule contexts.
	SetHigh(IExpressionContext)

	// Getter signatures
	BRACKET_OPEN() antlr.TerminalNode
	BRACKET_CLOSE() antlr.TerminalNode
	COLON() antlr.TerminalNode
	AllExpression() []IExpressionContext
	Expression(i int) IExpressionContext

	// IsSubscriptContext differentiates from other interfaces.
	IsSubscriptContext()
}

type SubscriptContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	low    IExpressionContext
	high   IExpressionContext
}

func NewEmptySubscriptContext() *SubscriptContext {
	var p = new(SubscriptContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_subscript
	return p
}

func InitEmptySubscriptContext(p *SubscriptContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_subscript
}

func (*SubscriptContext) IsSubscriptContext() {}

func NewSubscriptContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SubscriptContext {
	var p = new(SubscriptContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_subscript

	return p
}

func (s *SubscriptContext) GetParser() antlr.Parser { return s.parser }

func (s *SubscriptContext) GetLow() IExpressionContext { return s.low }

func (s *SubscriptContext) GetHigh() IExpressionContext { return s.high }

func (s *SubscriptContext) SetLow(v IExpressionContext) { s.low = v }

func (s *SubscriptContext) SetHigh(v IExpressionContext) { s.high = v }

func (s *SubscriptContext) BRACKET_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_OPEN, 0)
}

func (s *SubscriptContext) BRACKET_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_CLOSE, 0)
}

func (s *SubscriptContext) COLON() antlr.TerminalNode {
	return s.GetToken(IshParserCOLON, 0)
}

func (s *SubscriptContext) AllExpression() []IExpressionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExpressionContext); ok {
			len++
		}
	}

	tst := make([]IExpressionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExpressionContext); ok {
			tst[i] = t.(IExpressionContext)
			i++
		}
	}

	return tst
}

func (s *SubscriptContext) Expression(i int) IExpressionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *SubscriptContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SubscriptContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Subscript() (localctx ISubscriptContext) {
	localctx = NewSubscriptContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 54, IshParserRULE_subscript)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(362)
		p.Match(IshParserBRACKET_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(374)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserBREAK, IshParserCONTINUE, IshParserFALSE, IshParserFN, IshParserIF, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserRETURN, IshParserTHROW, IshParserTRUE, IshParserTRY, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT:
		{
			p.SetState(363)

			var _x = p.Expression()

			localctx.(*SubscriptContext).low = _x
		}
		p.SetState(368)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserCOLON {
			{
				p.SetState(364)
				p.Match(IshParserCOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			p.SetState(366)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			if (int64((_la-10)) & ^0x3f) == 0 && ((int64(1)<<(_la-10))&7205900164731294037) != 0 {
				{
					p.SetState(365)

					var _x = p.Expression()

					localctx.(*SubscriptContext).high = _x
				}

			}

		}

	case IshParserCOLON:
		{
			p.SetState(370)
			p.Match(IshParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(372)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-10)) & ^0x3f) == 0 && ((int64(1)<<(_la-10))&7205900164731294037) != 0 {
			{
				p.SetState(371)

				var _x = p.Expression()

				localctx.(*SubscriptContext).high = _x
			}

		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}
	{
		p.SetState(376)
		p.Match(IshParserBRACKET_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IPrimaryContext is an interface to support dynamic dispatch.
type IPrimaryContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	Constant() IConstantContext
	StringLiteral() IStringLiteralContext
	Command() ICommandContext
	Array() IArrayContext
	Record() IRecordContext
	Field() IFieldContext
	Group() IGroupContext
	Conditional() IConditionalContext
	Matching() IMatchingContext
	Attempt() IAttemptContext

	// IsPrimaryContext differentiates from other interfaces.
	IsPrimaryContext()
}

type PrimaryContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyPrimaryContext() *PrimaryContext {
	var p = new(PrimaryContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_primary
	return p
}

func InitEmptyPrimaryContext(p *PrimaryContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_primary
}

func (*PrimaryContext) IsPrimaryContext() {}

func NewPrimaryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PrimaryContext {
	var p = new(PrimaryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_primary

	return p
}

func (s *PrimaryContext) GetParser() antlr.Parser { return s.parser }

func (s *PrimaryContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *PrimaryContext) Constant() IConstantContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IConstantContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IConstantContext)
}

func (s *PrimaryContext) StringLiteral() IStringLiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *PrimaryContext) Command() ICommandContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICommandContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICommandContext)
}

func (s *PrimaryContext) Array() IArrayContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArrayContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArrayContext)
}

func (s *PrimaryContext) Record() IRecordContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IRecordContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IRecordContext)
}

func (s *PrimaryContext) Field() IFieldContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFieldContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFieldContext)
}

func (s *PrimaryContext) Group() IGroupContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IGroupContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IGroupContext)
}

func (s *PrimaryContext) Conditional() IConditionalContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IConditionalContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IConditionalContext)
}

func (s *PrimaryContext) Matching() IMatchingContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IMatchingContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IMatchingContext)
}

func (s *PrimaryContext) Attempt() IAttemptContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAttemptContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAttemptContext)
}

func (s *PrimaryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PrimaryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Primary() (localctx IPrimaryContext) {
	localctx = NewPrimaryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 56, IshParserRULE_primary)
	p.SetState(389)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAME:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(378)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserFALSE, IshParserNULL, IshParserTRUE, IshParserNUMBER:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(379)
			p.Constant()
		}

	case IshParserRAW_STRING, IshParserSTRING_OPEN:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(380)
			p.StringLiteral()
		}

	case IshParserCOMMAND_OPEN:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(381)
			p.Command()
		}

	case IshParserBRACKET_OPEN:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(382)
			p.Array()
		}

	case IshParserBRACE_OPEN:
		p.EnterOuterAlt(localctx, 6)
		{
			p.SetState(383)
			p.Record()
		}

	case IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 7)
		{
			p.SetState(384)
			p.Field()
		}

	case IshParserPAREN_OPEN:
		p.EnterOuterAlt(localctx, 8)
		{
			p.SetState(385)
			p.Group()
		}

	case IshParserIF:
		p.EnterOuterAlt(localctx, 9)
		{
			p.SetState(386)
			p.Conditional()
		}

	case IshParserMATCH:
		p.EnterOuterAlt(localctx, 10)
		{
			p.SetState(387)
			p.Matching()
		}

	case IshParserTRY:
		p.EnterOuterAlt(localctx, 11)
		{
			p.SetState(388)
			p.Attempt()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IConstantContext is an interface to support dynamic dispatch.
type IConstantContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NUMBER() antlr.TerminalNode
	TRUE() antlr.TerminalNode
	FALSE() antlr.TerminalNode
	NULL() antlr.TerminalNode

	// IsConstantContext differentiates from other interfaces.
	IsConstantContext()
}

type ConstantContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyConstantContext() *ConstantContext {
	var p = new(ConstantContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_constant
	return p
}

func InitEmptyConstantContext(p *ConstantContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_constant
}

func (*ConstantContext) IsConstantContext() {}

func NewConstantContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ConstantContext {
	var p = new(ConstantContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_constant

	return p
}

func (s *ConstantContext) GetParser() antlr.Parser { return s.parser }

func (s *ConstantContext) NUMBER() antlr.TerminalNode {
	return s.GetToken(IshParserNUMBER, 0)
}

func (s *ConstantContext) TRUE() antlr.TerminalNode {
	return s.GetToken(IshParserTRUE, 0)
}

func (s *ConstantContext) FALSE() antlr.TerminalNode {
	return s.GetToken(IshParserFALSE, 0)
}

func (s *ConstantContext) NULL() antlr.TerminalNode {
	return s.GetToken(IshParserNULL, 0)
}

func (s *ConstantContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ConstantContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Constant() (localctx IConstantContext) {
	localctx = NewConstantContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 58, IshParserRULE_constant)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(391)
		_la = p.GetTokenStream().LA(1)

		if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&18287181824) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IGroupContext is an interface to support dynamic dispatch.
type IGroupContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	PAREN_OPEN() antlr.TerminalNode
	Expression() IExpressionContext
	PAREN_CLOSE() antlr.TerminalNode

	// IsGroupContext differentiates from other interfaces.
	IsGroupContext()
}

type GroupContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyGroupContext() *GroupContext {
	var p = new(GroupContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_group
	return p
}

func InitEmptyGroupContext(p *GroupContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_group
}

func (*GroupContext) IsGroupContext() {}

func NewGroupContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *GroupContext {
	var p = new(GroupContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_group

	return p
}

func (s *GroupContext) GetParser() antlr.Parser { return s.parser }

func (s *GroupContext) PAREN_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserPAREN_OPEN, 0)
}

func (s *GroupContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *GroupContext) PAREN_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserPAREN_CLOSE, 0)
}

func (s *GroupContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *GroupContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Group() (localctx IGroupContext) {
	localctx = NewGroupContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 60, IshParserRULE_group)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(393)
		p.Match(IshParserPAREN_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(394)
		p.Expression()
	}
	{
		p.SetState(395)
		p.Match(IshParserPAREN_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IArrayContext is an interface to support dynamic dispatch.
type IArrayContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BRACKET_OPEN() antlr.TerminalNode
	BRACKET_CLOSE() antlr.TerminalNode
	Items() IItemsContext

	// IsArrayContext differentiates from other interfaces.
	IsArrayContext()
}

type ArrayContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyArrayContext() *ArrayContext {
	var p = new(ArrayContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_array
	return p
}

func InitEmptyArrayContext(p *ArrayContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_array
}

func (*ArrayContext) IsArrayContext() {}

func NewArrayContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArrayContext {
	var p = new(ArrayContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_array

	return p
}

func (s *ArrayContext) GetParser() antlr.Parser { return s.parser }

func (s *ArrayContext) BRACKET_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_OPEN, 0)
}

func (s *ArrayContext) BRACKET_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_CLOSE, 0)
}

func (s *ArrayContext) Items() IItemsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IItemsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IItemsContext)
}

func (s *ArrayContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArrayContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Array() (localctx IArrayContext) {
	localctx = NewArrayContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 62, IshParserRULE_array)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(397)
		p.Match(IshParserBRACKET_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(399)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-10)) & ^0x3f) == 0 && ((int64(1)<<(_la-10))&-2017471872123481771) != 0 {
		{
			p.SetState(398)
			p.Items()
		}

	}
	{
		p.SetState(401)
		p.Match(IshParserBRACKET_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IItemsContext is an interface to support dynamic dispatch.
type IItemsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllItem() []IItemContext
	Item(i int) IItemContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	TRAILING_COMMA() antlr.TerminalNode

	// IsItemsContext differentiates from other interfaces.
	IsItemsContext()
}

type ItemsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyItemsContext() *ItemsContext {
	var p = new(ItemsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_items
	return p
}

func InitEmptyItemsContext(p *ItemsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_items
}

func (*ItemsContext) IsItemsContext() {}

func NewItemsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ItemsContext {
	var p = new(ItemsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_items

	return p
}

func (s *ItemsContext) GetParser() antlr.Parser { return s.parser }

func (s *ItemsContext) AllItem() []IItemContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IItemContext); ok {
			len++
		}
	}

	tst := make([]IItemContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IItemContext); ok {
			tst[i] = t.(IItemContext)
			i++
		}
	}

	return tst
}

func (s *ItemsContext) Item(i int) IItemContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IItemContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IItemContext)
}

func (s *ItemsContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *ItemsContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *ItemsContext) TRAILING_COMMA() antlr.TerminalNode {
	return s.GetToken(IshParserTRAILING_COMMA, 0)
}

func (s *ItemsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ItemsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Items() (localctx IItemsContext) {
	localctx = NewItemsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 64, IshParserRULE_items)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(403)
		p.Item()
	}
	p.SetState(408)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserCOMMA {
		{
			p.SetState(404)
			p.Match(IshParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(405)
			p.Item()
		}

		p.SetState(410)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(412)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserTRAILING_COMMA {
		{
			p.SetState(411)
			p.Match(IshParserTRAILING_COMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IItemContext is an interface to support dynamic dispatch.
type IItemContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Expression() IExpressionContext
	ELLIPSIS() antlr.TerminalNode

	// IsItemContext differentiates from other interfaces.
	IsItemContext()
}

type ItemContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyItemContext() *ItemContext {
	var p = new(ItemContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_item
	return p
}

func InitEmptyItemContext(p *ItemContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_item
}

func (*ItemContext) IsItemContext() {}

func NewItemContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ItemContext {
	var p = new(ItemContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_item

	return p
}

func (s *ItemContext) GetParser() antlr.Parser { return s.parser }

func (s *ItemContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *ItemContext) ELLIPSIS() antlr.TerminalNode {
	return s.GetToken(IshParserELLIPSIS, 0)
}

func (s *ItemContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ItemContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Item() (localctx IItemContext) {
	localctx = NewItemContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 66, IshParserRULE_item)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(415)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserELLIPSIS {
		{
			p.SetState(414)
			p.Match(IshParserELLIPSIS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(417)
		p.Expression()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IRecordContext is an interface to support dynamic dispatch.
type IRecordContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BRACE_OPEN() antlr.TerminalNode
	BRACE_CLOSE() antlr.TerminalNode
	AllEntry() []IEntryContext
	Entry(i int) IEntryContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	TRAILING_COMMA() antlr.TerminalNode

	// IsRecordContext differentiates from other interfaces.
	IsRecordContext()
}

type RecordContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyRecordContext() *RecordContext {
	var p = new(RecordContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_record
	return p
}

func InitEmptyRecordContext(p *RecordContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_record
}

func (*RecordContext) IsRecordContext() {}

func NewRecordContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *RecordContext {
	var p = new(RecordContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_record

	return p
}

func (s *RecordContext) GetParser() antlr.Parser { return s.parser }

func (s *RecordContext) BRACE_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_OPEN, 0)
}

func (s *RecordContext) BRACE_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_CLOSE, 0)
}

func (s *RecordContext) AllEntry() []IEntryContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IEntryContext); ok {
			len++
		}
	}

	tst := make([]IEntryContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IEntryContext); ok {
			tst[i] = t.(IEntryContext)
			i++
		}
	}

	return tst
}

func (s *RecordContext) Entry(i int) IEntryContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IEntryContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IEntryContext)
}

func (s *RecordContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *RecordContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *RecordContext) TRAILING_COMMA() antlr.TerminalNode {
	return s.GetToken(IshParserTRAILING_COMMA, 0)
}

func (s *RecordContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *RecordContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Record() (localctx IRecordContext) {
	localctx = NewRecordContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 68, IshParserRULE_record)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(419)
		p.Match(IshParserBRACE_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(431)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-33)) & ^0x3f) == 0 && ((int64(1)<<(_la-33))&1099511628329) != 0 {
		{
			p.SetState(420)
			p.Entry()
		}
		p.SetState(425)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == IshParserCOMMA {
			{
				p.SetState(421)
				p.Match(IshParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(422)
				p.Entry()
			}

			p.SetState(427)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		p.SetState(429)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserTRAILING_COMMA {
			{
				p.SetState(428)
				p.Match(IshParserTRAILING_COMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	}
	{
		p.SetState(433)
		p.Match(IshParserBRACE_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IEntryContext is an interface to support dynamic dispatch.
type IEntryContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetValue returns the value rule contexts.
	GetValue() IExpressionContext

	// GetKey returns the key rule contexts.
	GetKey() IExpressionContext

	// SetValue sets the value rule contexts.
	SetValue(IExpressionContext)

	// SetKey sets the key rule contexts.
	SetKey(IExpressionContext)

	// Getter signatures
	NAME() antlr.TerminalNode
	COLON() antlr.TerminalNode
	AllExpression() []IExpressionContext
	Expression(i int) IExpressionContext
	StringLiteral() IStringLiteralContext
	BRACKET_OPEN() antlr.TerminalNode
	BRACKET_CLOSE() antlr.TerminalNode
	ELLIPSIS() antlr.TerminalNode

	// IsEntryContext differentiates from other interfaces.
	IsEntryContext()
}

type EntryContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	value  IExpressionContext
	key    IExpressionContext
}

func NewEmptyEntryContext() *EntryContext {
	var p = new(EntryContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_entry
	return p
}

func InitEmptyEntryContext(p *EntryContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_entry
}

func (*EntryContext) IsEntryContext() {}

func NewEntryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *EntryContext {
	var p = new(EntryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_entry

	return p
}

func (s *EntryContext) GetParser() antlr.Parser { return s.parser }

func (s *EntryContext) GetValue() IExpressionContext { return s.value }

func (s *EntryContext) GetKey() IExpressionContext { return s.key }

func (s *EntryContext) SetValue(v IExpressionContext) { s.value = v }

func (s *EntryContext) SetKey(v IExpressionContext) { s.key = v }

func (s *EntryContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *EntryContext) COLON() antlr.TerminalNode {
	return s.GetToken(IshParserCOLON, 0)
}

func (s *EntryContext) AllExpression() []IExpressionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExpressionContext); ok {
			len++
		}
	}

	tst := make([]IExpressionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExpressionContext); ok {
			tst[i] = t.(IExpressionContext)
			i++
		}
	}

	return tst
}

func (s *EntryContext) Expression(i int) IExpressionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *EntryContext) StringLiteral() IStringLiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *EntryContext) BRACKET_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_OPEN, 0)
}

func (s *EntryContext) BRACKET_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_CLOSE, 0)
}

func (s *EntryContext) ELLIPSIS() antlr.TerminalNode {
	return s.GetToken(IshParserELLIPSIS, 0)
}

func (s *EntryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *EntryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Entry() (localctx IEntryContext) {
	localctx = NewEntryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 70, IshParserRULE_entry)
	var _la int

	p.SetState(452)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAME:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(435)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(438)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserCOLON {
			{
				p.SetState(436)
				p.Match(IshParserCOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(437)

				var _x = p.Expression()

				localctx.(*EntryContext).value = _x
			}

		}

	case IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserBRACKET_OPEN:
		p.EnterOuterAlt(localctx, 2)
		p.SetState(445)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserRAW_STRING, IshParserSTRING_OPEN:
			{
				p.SetState(440)
				p.StringLiteral()
			}

		case IshParserBRACKET_OPEN:
			{
				p.SetState(441)
				p.Match(IshParserBRACKET_OPEN)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(442)

				var _x = p.Expression()

				localctx.(*EntryContext).key = _x
			}
			{
				p.SetState(443)
				p.Match(IshParserBRACKET_CLOSE)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}
		{
			p.SetState(447)
			p.Match(IshParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(448)

			var _x = p.Expression()

			localctx.(*EntryContext).value = _x
		}

	case IshParserELLIPSIS:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(450)
			p.Match(IshParserELLIPSIS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(451)

			var _x = p.Expression()

			localctx.(*EntryContext).value = _x
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IStringLiteralContext is an interface to support dynamic dispatch.
type IStringLiteralContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	RAW_STRING() antlr.TerminalNode
	STRING_OPEN() antlr.TerminalNode
	STRING_CLOSE() antlr.TerminalNode
	AllTEXT() []antlr.TerminalNode
	TEXT(i int) antlr.TerminalNode
	AllInterpolation() []IInterpolationContext
	Interpolation(i int) IInterpolationContext

	// IsStringLiteralContext differentiates from other interfaces.
	IsStringLiteralContext()
}

type StringLiteralContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStringLiteralContext() *StringLiteralContext {
	var p = new(StringLiteralContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stringLiteral
	return p
}

func InitEmptyStringLiteralContext(p *StringLiteralContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stringLiteral
}

func (*StringLiteralContext) IsStringLiteralContext() {}

func NewStringLiteralContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StringLiteralContext {
	var p = new(StringLiteralContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_stringLiteral

	return p
}

func (s *StringLiteralContext) GetParser() antlr.Parser { return s.parser }

func (s *StringLiteralContext) RAW_STRING() antlr.TerminalNode {
	return s.GetToken(IshParserRAW_STRING, 0)
}

func (s *StringLiteralContext) STRING_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserSTRING_OPEN, 0)
}

func (s *StringLiteralContext) STRING_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserSTRING_CLOSE, 0)
}

func (s *StringLiteralContext) AllTEXT() []antlr.TerminalNode {
	return s.GetTokens(IshParserTEXT)
}

func (s *StringLiteralContext) TEXT(i int) antlr.TerminalNode {
	return s.GetToken(IshParserTEXT, i)
}

func (s *StringLiteralContext) AllInterpolation() []IInterpolationContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IInterpolationContext); ok {
			len++
		}
	}

	tst := make([]IInterpolationContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IInterpolationContext); ok {
			tst[i] = t.(IInterpolationContext)
			i++
		}
	}

	return tst
}

func (s *StringLiteralContext) Interpolation(i int) IInterpolationContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInterpolationContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInterpolationContext)
}

func (s *StringLiteralContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StringLiteralContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) StringLiteral() (localctx IStringLiteralContext) {
	localctx = NewStringLiteralContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 72, IshParserRULE_stringLiteral)
	var _la int

	p.SetState(464)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserRAW_STRING:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(454)
			p.Match(IshParserRAW_STRING)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserSTRING_OPEN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(455)
			p.Match(IshParserSTRING_OPEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(460)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == IshParserINTERPOLATION || _la == IshParserTEXT {
			p.SetState(458)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}

			switch p.GetTokenStream().LA(1) {
			case IshParserTEXT:
				{
					p.SetState(456)
					p.Match(IshParserTEXT)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}

			case IshParserINTERPOLATION:
				{
					p.SetState(457)
					p.Interpolation()
				}

			default:
				p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
				goto errorExit
			}

			p.SetState(462)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		{
			p.SetState(463)
			p.Match(IshParserSTRING_CLOSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IInterpolationContext is an interface to support dynamic dispatch.
type IInterpolationContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	INTERPOLATION() antlr.TerminalNode
	Expression() IExpressionContext
	BRACE_CLOSE() antlr.TerminalNode

	// IsInterpolationContext differentiates from other interfaces.
	IsInterpolationContext()
}

type InterpolationContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyInterpolationContext() *InterpolationContext {
	var p = new(InterpolationContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_interpolation
	return p
}

func InitEmptyInterpolationContext(p *InterpolationContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_interpolation
}

func (*InterpolationContext) IsInterpolationContext() {}

func NewInterpolationContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *InterpolationContext {
	var p = new(InterpolationContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_interpolation

	return p
}

func (s *InterpolationContext) GetParser() antlr.Parser { return s.parser }

func (s *InterpolationContext) INTERPOLATION() antlr.TerminalNode {
	return s.GetToken(IshParserINTERPOLATION, 0)
}

func (s *InterpolationContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *InterpolationContext) BRACE_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_CLOSE, 0)
}

func (s *InterpolationContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *InterpolationContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Interpolation() (localctx IInterpolationContext) {
	localctx = NewInterpolationContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 74, IshParserRULE_interpolation)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(466)
		p.Match(IshParserINTERPOLATION)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(467)
		p.Expression()
	}
	{
		p.SetState(468)
		p.Match(IshParserBRACE_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IConditionalContext is an interface to support dynamic dispatch.
type IConditionalContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	IF() antlr.TerminalNode
	Expression() IExpressionContext
	AllBlock() []IBlockContext
	Block(i int) IBlockContext
	ELSE() antlr.TerminalNode
	Conditional() IConditionalContext

	// IsConditionalContext differentiates from other interfaces.
	IsConditionalContext()
}

type ConditionalContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyConditionalContext() *ConditionalContext {
	var p = new(ConditionalContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_conditional
	return p
}

func InitEmptyConditionalContext(p *ConditionalContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_conditional
}

func (*ConditionalContext) IsConditionalContext() {}

func NewConditionalContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ConditionalContext {
	var p = new(ConditionalContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_conditional

	return p
}

func (s *ConditionalContext) GetParser() antlr.Parser { return s.parser }

func (s *ConditionalContext) IF() antlr.TerminalNode {
	return s.GetToken(IshParserIF, 0)
}

func (s *ConditionalContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *ConditionalContext) AllBlock() []IBlockContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IBlockContext); ok {
			len++
		}
	}

	tst := make([]IBlockContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IBlockContext); ok {
			tst[i] = t.(IBlockContext)
			i++
		}
	}

	return tst
}

func (s *ConditionalContext) Block(i int) IBlockContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *ConditionalContext) ELSE() antlr.TerminalNode {
	return s.GetToken(IshParserELSE, 0)
}

func (s *ConditionalContext) Conditional() IConditionalContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IConditionalContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IConditionalContext)
}

func (s *ConditionalContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ConditionalContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Conditional() (localctx IConditionalContext) {
	localctx = NewConditionalContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 76, IshParserRULE_conditional)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(470)
		p.Match(IshParserIF)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(471)
		p.Expression()
	}
	{
		p.SetState(472)
		p.Block()
	}
	p.SetState(478)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserELSE {
		{
			p.SetState(473)
			p.Match(IshParserELSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(476)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserBLOCK_OPEN:
			{
				p.SetState(474)
				p.Block()
			}

		case IshParserIF:
			{
				p.SetState(475)
				p.Conditional()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IMatchingContext is an interface to support dynamic dispatch.
type IMatchingContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	MATCH() antlr.TerminalNode
	Expression() IExpressionContext
	BLOCK_OPEN() antlr.TerminalNode
	BRACE_CLOSE() antlr.TerminalNode
	AllArm() []IArmContext
	Arm(i int) IArmContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	AllSeparator() []ISeparatorContext
	Separator(i int) ISeparatorContext

	// IsMatchingContext differentiates from other interfaces.
	IsMatchingContext()
}

type MatchingContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyMatchingContext() *MatchingContext {
	var p = new(MatchingContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_matching
	return p
}

func InitEmptyMatchingContext(p *MatchingContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_matching
}

func (*MatchingContext) IsMatchingContext() {}

func NewMatchingContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *MatchingContext {
	var p = new(MatchingContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_matching

	return p
}

func (s *MatchingContext) GetParser() antlr.Parser { return s.parser }

func (s *MatchingContext) MATCH() antlr.TerminalNode {
	return s.GetToken(IshParserMATCH, 0)
}

func (s *MatchingContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *MatchingContext) BLOCK_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBLOCK_OPEN, 0)
}

func (s *MatchingContext) BRACE_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_CLOSE, 0)
}

func (s *MatchingContext) AllArm() []IArmContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IArmContext); ok {
			len++
		}
	}

	tst := make([]IArmContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IArmContext); ok {
			tst[i] = t.(IArmContext)
			i++
		}
	}

	return tst
}

func (s *MatchingContext) Arm(i int) IArmContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArmContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArmContext)
}

func (s *MatchingContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *MatchingContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *MatchingContext) AllSeparator() []ISeparatorContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISeparatorContext); ok {
			len++
		}
	}

	tst := make([]ISeparatorContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISeparatorContext); ok {
			tst[i] = t.(ISeparatorContext)
			i++
		}
	}

	return tst
}

func (s *MatchingContext) Separator(i int) ISeparatorContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISeparatorContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISeparatorContext)
}

func (s *MatchingContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *MatchingContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Matching() (localctx IMatchingContext) {
	localctx = NewMatchingContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 78, IshParserRULE_matching)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(480)
		p.Match(IshParserMATCH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(481)
		p.Expression()
	}
	{
		p.SetState(482)
		p.Match(IshParserBLOCK_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(484)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&144137548782911488) != 0 {
		{
			p.SetState(483)
			p.Arm()
		}

	}
	p.SetState(495)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-74)) & ^0x3f) == 0 && ((int64(1)<<(_la-74))&13) != 0 {
		p.SetState(488)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserCOMMA:
			{
				p.SetState(486)
				p.Match(IshParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		case IshParserSEMICOLON, IshParserNEWLINE:
			{
				p.SetState(487)
				p.Separator()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}
		p.SetState(491)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&144137548782911488) != 0 {
			{
				p.SetState(490)
				p.Arm()
			}

		}

		p.SetState(497)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(498)
		p.Match(IshParserBRACE_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IArmContext is an interface to support dynamic dispatch.
type IArmContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Pattern() IPatternContext
	FAT_ARROW() antlr.TerminalNode
	Body() IBodyContext
	IF() antlr.TerminalNode
	Expression() IExpressionContext

	// IsArmContext differentiates from other interfaces.
	IsArmContext()
}

type ArmContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyArmContext() *ArmContext {
	var p = new(ArmContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_arm
	return p
}

func InitEmptyArmContext(p *ArmContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_arm
}

func (*ArmContext) IsArmContext() {}

func NewArmContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArmContext {
	var p = new(ArmContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_arm

	return p
}

func (s *ArmContext) GetParser() antlr.Parser { return s.parser }

func (s *ArmContext) Pattern() IPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPatternContext)
}

func (s *ArmContext) FAT_ARROW() antlr.TerminalNode {
	return s.GetToken(IshParserFAT_ARROW, 0)
}

func (s *ArmContext) Body() IBodyContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBodyContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBodyContext)
}

func (s *ArmContext) IF() antlr.TerminalNode {
	return s.GetToken(IshParserIF, 0)
}

func (s *ArmContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *ArmContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArmContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Arm() (localctx IArmContext) {
	localctx = NewArmContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 80, IshParserRULE_arm)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(500)
		p.Pattern()
	}
	p.SetState(503)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserIF {
		{
			p.SetState(501)
			p.Match(IshParserIF)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(502)
			p.Expression()
		}

	}
	{
		p.SetState(505)
		p.Match(IshParserFAT_ARROW)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(506)
		p.Body()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IAttemptContext is an interface to support dynamic dispatch.
type IAttemptContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	TRY() antlr.TerminalNode
	Block() IBlockContext
	CatchClause() ICatchClauseContext
	FinallyClause() IFinallyClauseContext

	// IsAttemptContext differentiates from other interfaces.
	IsAttemptContext()
}

type AttemptContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyAttemptContext() *AttemptContext {
	var p = new(AttemptContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_attempt
	return p
}

func InitEmptyAttemptContext(p *AttemptContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_attempt
}

func (*AttemptContext) IsAttemptContext() {}

func NewAttemptContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AttemptContext {
	var p = new(AttemptContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_attempt

	return p
}

func (s *AttemptContext) GetParser() antlr.Parser { return s.parser }

func (s *AttemptContext) TRY() antlr.TerminalNode {
	return s.GetToken(IshParserTRY, 0)
}

func (s *AttemptContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *AttemptContext) CatchClause() ICatchClauseContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICatchClauseContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICatchClauseContext)
}

func (s *AttemptContext) FinallyClause() IFinallyClauseContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFinallyClauseContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFinallyClauseContext)
}

func (s *AttemptContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AttemptContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Attempt() (localctx IAttemptContext) {
	localctx = NewAttemptContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 82, IshParserRULE_attempt)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(508)
		p.Match(IshParserTRY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(509)
		p.Block()
	}
	p.SetState(515)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserCATCH:
		{
			p.SetState(510)
			p.CatchClause()
		}
		p.SetState(512)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserFINALLY {
			{
				p.SetState(511)
				p.FinallyClause()
			}

		}

	case IshParserFINALLY:
		{
			p.SetState(514)
			p.FinallyClause()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ICatchClauseContext is an interface to support dynamic dispatch.
type ICatchClauseContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	CATCH() antlr.TerminalNode
	Block() IBlockContext
	NAME() antlr.TerminalNode

	// IsCatchClauseContext differentiates from other interfaces.
	IsCatchClauseContext()
}

type CatchClauseContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCatchClauseContext() *CatchClauseContext {
	var p = new(CatchClauseContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_catchClause
	return p
}

func InitEmptyCatchClauseContext(p *CatchClauseContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_catchClause
}

func (*CatchClauseContext) IsCatchClauseContext() {}

func NewCatchClauseContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CatchClauseContext {
	var p = new(CatchClauseContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_catchClause

	return p
}

func (s *CatchClauseContext) GetParser() antlr.Parser { return s.parser }

func (s *CatchClauseContext) CATCH() antlr.TerminalNode {
	return s.GetToken(IshParserCATCH, 0)
}

func (s *CatchClauseContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *CatchClauseContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *CatchClauseContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CatchClauseContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) CatchClause() (localctx ICatchClauseContext) {
	localctx = NewCatchClauseContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 84, IshParserRULE_catchClause)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(517)
		p.Match(IshParserCATCH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(519)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserNAME {
		{
			p.SetState(518)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(521)
		p.Block()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IFinallyClauseContext is an interface to support dynamic dispatch.
type IFinallyClauseContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	FINALLY() antlr.TerminalNode
	Block() IBlockContext

	// IsFinallyClauseContext differentiates from other interfaces.
	IsFinallyClauseContext()
}

type FinallyClauseContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyFinallyClauseContext() *FinallyClauseContext {
	var p = new(FinallyClauseContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_finallyClause
	return p
}

func InitEmptyFinallyClauseContext(p *FinallyClauseContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_finallyClause
}

func (*FinallyClauseContext) IsFinallyClauseContext() {}

func NewFinallyClauseContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FinallyClauseContext {
	var p = new(FinallyClauseContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_finallyClause

	return p
}

func (s *FinallyClauseContext) GetParser() antlr.Parser { return s.parser }

func (s *FinallyClauseContext) FINALLY() antlr.TerminalNode {
	return s.GetToken(IshParserFINALLY, 0)
}

func (s *FinallyClauseContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *FinallyClauseContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FinallyClauseContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) FinallyClause() (localctx IFinallyClauseContext) {
	localctx = NewFinallyClauseContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 86, IshParserRULE_finallyClause)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(523)
		p.Match(IshParserFINALLY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(524)
		p.Block()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IPipeContext is an interface to support dynamic dispatch.
type IPipeContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	PIPE() antlr.TerminalNode
	Stage() IStageContext
	StageLambda() IStageLambdaContext
	Operation() IOperationContext
	Pipe() IPipeContext

	// IsPipeContext differentiates from other interfaces.
	IsPipeContext()
}

type PipeContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyPipeContext() *PipeContext {
	var p = new(PipeContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_pipe
	return p
}

func InitEmptyPipeContext(p *PipeContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_pipe
}

func (*PipeContext) IsPipeContext() {}

func NewPipeContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PipeContext {
	var p = new(PipeContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_pipe

	return p
}

func (s *PipeContext) GetParser() antlr.Parser { return s.parser }

func (s *PipeContext) PIPE() antlr.TerminalNode {
	return s.GetToken(IshParserPIPE, 0)
}

func (s *PipeContext) Stage() IStageContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStageContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStageContext)
}

func (s *PipeContext) StageLambda() IStageLambdaContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStageLambdaContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStageLambdaContext)
}

func (s *PipeContext) Operation() IOperationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOperationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOperationContext)
}

func (s *PipeContext) Pipe() IPipeContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPipeContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPipeContext)
}

func (s *PipeContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PipeContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Pipe() (localctx IPipeContext) {
	localctx = NewPipeContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 88, IshParserRULE_pipe)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(526)
		p.Match(IshParserPIPE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(535)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAME, IshParserCOMMAND_OPEN, IshParserDOT, IshParserQUESTION_DOT:
		{
			p.SetState(527)
			p.Stage()
		}
		p.SetState(529)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-9)) & ^0x3f) == 0 && ((int64(1)<<(_la-9))&576460614864635905) != 0 {
			{
				p.SetState(528)
				p.Operation()
			}

		}

	case IshParserFN:
		{
			p.SetState(531)
			p.StageLambda()
		}
		p.SetState(533)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserPIPE {
			{
				p.SetState(532)
				p.Pipe()
			}

		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IStageContext is an interface to support dynamic dispatch.
type IStageContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllNAME() []antlr.TerminalNode
	NAME(i int) antlr.TerminalNode
	AllDOT() []antlr.TerminalNode
	DOT(i int) antlr.TerminalNode
	Arguments() IArgumentsContext
	AllSelector() []ISelectorContext
	Selector(i int) ISelectorContext
	Field() IFieldContext
	Command() ICommandContext

	// IsStageContext differentiates from other interfaces.
	IsStageContext()
}

type StageContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStageContext() *StageContext {
	var p = new(StageContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stage
	return p
}

func InitEmptyStageContext(p *StageContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stage
}

func (*StageContext) IsStageContext() {}

func NewStageContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StageContext {
	var p = new(StageContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_stage

	return p
}

func (s *StageContext) GetParser() antlr.Parser { return s.parser }

func (s *StageContext) AllNAME() []antlr.TerminalNode {
	return s.GetTokens(IshParserNAME)
}

func (s *StageContext) NAME(i int) antlr.TerminalNode {
	return s.GetToken(IshParserNAME, i)
}

func (s *StageContext) AllDOT() []antlr.TerminalNode {
	return s.GetTokens(IshParserDOT)
}

func (s *StageContext) DOT(i int) antlr.TerminalNode {
	return s.GetToken(IshParserDOT, i)
}

func (s *StageContext) Arguments() IArgumentsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArgumentsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArgumentsContext)
}

func (s *StageContext) AllSelector() []ISelectorContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISelectorContext); ok {
			len++
		}
	}

	tst := make([]ISelectorContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISelectorContext); ok {
			tst[i] = t.(ISelectorContext)
			i++
		}
	}

	return tst
}

func (s *StageContext) Selector(i int) ISelectorContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISelectorContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISelectorContext)
}

func (s *StageContext) Field() IFieldContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFieldContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFieldContext)
}

func (s *StageContext) Command() ICommandContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICommandContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICommandContext)
}

func (s *StageContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StageContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Stage() (localctx IStageContext) {
	localctx = NewStageContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 90, IshParserRULE_stage)
	var _la int

	p.SetState(562)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAME:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(537)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(542)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == IshParserDOT {
			{
				p.SetState(538)
				p.Match(IshParserDOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(539)
				p.Match(IshParserNAME)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

			p.SetState(544)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		p.SetState(552)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserPAREN_OPEN {
			{
				p.SetState(545)
				p.Arguments()
			}
			p.SetState(549)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			for (int64((_la-42)) & ^0x3f) == 0 && ((int64(1)<<(_la-42))&1610612737) != 0 {
				{
					p.SetState(546)
					p.Selector()
				}

				p.SetState(551)
				p.GetErrorHandler().Sync(p)
				if p.HasError() {
					goto errorExit
				}
				_la = p.GetTokenStream().LA(1)
			}

		}

	case IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(554)
			p.Field()
		}
		p.SetState(558)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for (int64((_la-42)) & ^0x3f) == 0 && ((int64(1)<<(_la-42))&1610612737) != 0 {
			{
				p.SetState(555)
				p.Selector()
			}

			p.SetState(560)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	case IshParserCOMMAND_OPEN:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(561)
			p.Command()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IStageLambdaContext is an interface to support dynamic dispatch.
type IStageLambdaContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	FN() antlr.TerminalNode
	Signature() ISignatureContext
	Block() IBlockContext
	FAT_ARROW() antlr.TerminalNode
	StageBody() IStageBodyContext

	// IsStageLambdaContext differentiates from other interfaces.
	IsStageLambdaContext()
}

type StageLambdaContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStageLambdaContext() *StageLambdaContext {
	var p = new(StageLambdaContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stageLambda
	return p
}

func InitEmptyStageLambdaContext(p *StageLambdaContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stageLambda
}

func (*StageLambdaContext) IsStageLambdaContext() {}

func NewStageLambdaContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StageLambdaContext {
	var p = new(StageLambdaContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_stageLambda

	return p
}

func (s *StageLambdaContext) GetParser() antlr.Parser { return s.parser }

func (s *StageLambdaContext) FN() antlr.TerminalNode {
	return s.GetToken(IshParserFN, 0)
}

func (s *StageLambdaContext) Signature() ISignatureContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISignatureContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISignatureContext)
}

func (s *StageLambdaContext) Block() IBlockContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBlockContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBlockContext)
}

func (s *StageLambdaContext) FAT_ARROW() antlr.TerminalNode {
	return s.GetToken(IshParserFAT_ARROW, 0)
}

func (s *StageLambdaContext) StageBody() IStageBodyContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStageBodyContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStageBodyContext)
}

func (s *StageLambdaContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StageLambdaContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) StageLambda() (localctx IStageLambdaContext) {
	localctx = NewStageLambdaContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 92, IshParserRULE_stageLambda)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(564)
		p.Match(IshParserFN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(565)
		p.Signature()
	}
	p.SetState(572)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserBLOCK_OPEN:
		{
			p.SetState(566)
			p.Block()
		}

	case IshParserFAT_ARROW:
		{
			p.SetState(567)
			p.Match(IshParserFAT_ARROW)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(570)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserBLOCK_OPEN:
			{
				p.SetState(568)
				p.Block()
			}

		case IshParserBREAK, IshParserCONTINUE, IshParserFALSE, IshParserFN, IshParserIF, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserRETURN, IshParserTHROW, IshParserTRUE, IshParserTRY, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT:
			{
				p.SetState(569)
				p.StageBody()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IStageBodyContext is an interface to support dynamic dispatch.
type IStageBodyContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Operand() IOperandContext
	Infix() IInfixContext
	StageBody() IStageBodyContext
	StageLambda() IStageLambdaContext
	RETURN() antlr.TerminalNode
	THROW() antlr.TerminalNode
	Branch() IBranchContext

	// IsStageBodyContext differentiates from other interfaces.
	IsStageBodyContext()
}

type StageBodyContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStageBodyContext() *StageBodyContext {
	var p = new(StageBodyContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stageBody
	return p
}

func InitEmptyStageBodyContext(p *StageBodyContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_stageBody
}

func (*StageBodyContext) IsStageBodyContext() {}

func NewStageBodyContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StageBodyContext {
	var p = new(StageBodyContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_stageBody

	return p
}

func (s *StageBodyContext) GetParser() antlr.Parser { return s.parser }

func (s *StageBodyContext) Operand() IOperandContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOperandContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOperandContext)
}

func (s *StageBodyContext) Infix() IInfixContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInfixContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInfixContext)
}

func (s *StageBodyContext) StageBody() IStageBodyContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStageBodyContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStageBodyContext)
}

func (s *StageBodyContext) StageLambda() IStageLambdaContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStageLambdaContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStageLambdaContext)
}

func (s *StageBodyContext) RETURN() antlr.TerminalNode {
	return s.GetToken(IshParserRETURN, 0)
}

func (s *StageBodyContext) THROW() antlr.TerminalNode {
	return s.GetToken(IshParserTHROW, 0)
}

func (s *StageBodyContext) Branch() IBranchContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBranchContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBranchContext)
}

func (s *StageBodyContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StageBodyContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) StageBody() (localctx IStageBodyContext) {
	localctx = NewStageBodyContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 94, IshParserRULE_stageBody)
	var _la int

	p.SetState(588)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserFALSE, IshParserIF, IshParserMATCH, IshParserNOT, IshParserNULL, IshParserTRUE, IshParserTRY, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserCOMMAND_OPEN, IshParserPAREN_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS, IshParserBANG, IshParserDOT, IshParserQUESTION_DOT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(574)
			p.Operand()
		}
		p.SetState(578)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-9)) & ^0x3f) == 0 && ((int64(1)<<(_la-9))&576390246120458241) != 0 {
			{
				p.SetState(575)
				p.Infix()
			}
			{
				p.SetState(576)
				p.StageBody()
			}

		}

	case IshParserFN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(580)
			p.StageLambda()
		}

	case IshParserRETURN:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(581)
			p.Match(IshParserRETURN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(583)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-10)) & ^0x3f) == 0 && ((int64(1)<<(_la-10))&7205900164731294037) != 0 {
			{
				p.SetState(582)
				p.StageBody()
			}

		}

	case IshParserTHROW:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(585)
			p.Match(IshParserTHROW)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(586)
			p.StageBody()
		}

	case IshParserBREAK, IshParserCONTINUE:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(587)
			p.Branch()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IPatternContext is an interface to support dynamic dispatch.
type IPatternContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllChoice() []IChoiceContext
	Choice(i int) IChoiceContext
	AllPIPE() []antlr.TerminalNode
	PIPE(i int) antlr.TerminalNode

	// IsPatternContext differentiates from other interfaces.
	IsPatternContext()
}

type PatternContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyPatternContext() *PatternContext {
	var p = new(PatternContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_pattern
	return p
}

func InitEmptyPatternContext(p *PatternContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_pattern
}

func (*PatternContext) IsPatternContext() {}

func NewPatternContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PatternContext {
	var p = new(PatternContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_pattern

	return p
}

func (s *PatternContext) GetParser() antlr.Parser { return s.parser }

func (s *PatternContext) AllChoice() []IChoiceContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IChoiceContext); ok {
			len++
		}
	}

	tst := make([]IChoiceContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IChoiceContext); ok {
			tst[i] = t.(IChoiceContext)
			i++
		}
	}

	return tst
}

func (s *PatternContext) Choice(i int) IChoiceContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IChoiceContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IChoiceContext)
}

func (s *PatternContext) AllPIPE() []antlr.TerminalNode {
	return s.GetTokens(IshParserPIPE)
}

func (s *PatternContext) PIPE(i int) antlr.TerminalNode {
	return s.GetToken(IshParserPIPE, i)
}

func (s *PatternContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PatternContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Pattern() (localctx IPatternContext) {
	localctx = NewPatternContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 96, IshParserRULE_pattern)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(590)
		p.Choice()
	}
	p.SetState(595)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserPIPE {
		{
			p.SetState(591)
			p.Match(IshParserPIPE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(592)
			p.Choice()
		}

		p.SetState(597)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IChoiceContext is an interface to support dynamic dispatch.
type IChoiceContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	Constant() IConstantContext
	MINUS() antlr.TerminalNode
	NUMBER() antlr.TerminalNode
	StringLiteral() IStringLiteralContext
	ArrayPattern() IArrayPatternContext
	RecordPattern() IRecordPatternContext

	// IsChoiceContext differentiates from other interfaces.
	IsChoiceContext()
}

type ChoiceContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyChoiceContext() *ChoiceContext {
	var p = new(ChoiceContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_choice
	return p
}

func InitEmptyChoiceContext(p *ChoiceContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_choice
}

func (*ChoiceContext) IsChoiceContext() {}

func NewChoiceContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ChoiceContext {
	var p = new(ChoiceContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_choice

	return p
}

func (s *ChoiceContext) GetParser() antlr.Parser { return s.parser }

func (s *ChoiceContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *ChoiceContext) Constant() IConstantContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IConstantContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IConstantContext)
}

func (s *ChoiceContext) MINUS() antlr.TerminalNode {
	return s.GetToken(IshParserMINUS, 0)
}

func (s *ChoiceContext) NUMBER() antlr.TerminalNode {
	return s.GetToken(IshParserNUMBER, 0)
}

func (s *ChoiceContext) StringLiteral() IStringLiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *ChoiceContext) ArrayPattern() IArrayPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArrayPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArrayPatternContext)
}

func (s *ChoiceContext) RecordPattern() IRecordPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IRecordPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IRecordPatternContext)
}

func (s *ChoiceContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ChoiceContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Choice() (localctx IChoiceContext) {
	localctx = NewChoiceContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 98, IshParserRULE_choice)
	p.SetState(605)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAME:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(598)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserFALSE, IshParserNULL, IshParserTRUE, IshParserNUMBER:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(599)
			p.Constant()
		}

	case IshParserMINUS:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(600)
			p.Match(IshParserMINUS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(601)
			p.Match(IshParserNUMBER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case IshParserRAW_STRING, IshParserSTRING_OPEN:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(602)
			p.StringLiteral()
		}

	case IshParserBRACKET_OPEN:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(603)
			p.ArrayPattern()
		}

	case IshParserBRACE_OPEN:
		p.EnterOuterAlt(localctx, 6)
		{
			p.SetState(604)
			p.RecordPattern()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IArrayPatternContext is an interface to support dynamic dispatch.
type IArrayPatternContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BRACKET_OPEN() antlr.TerminalNode
	BRACKET_CLOSE() antlr.TerminalNode
	AllItemPattern() []IItemPatternContext
	ItemPattern(i int) IItemPatternContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	TRAILING_COMMA() antlr.TerminalNode

	// IsArrayPatternContext differentiates from other interfaces.
	IsArrayPatternContext()
}

type ArrayPatternContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyArrayPatternContext() *ArrayPatternContext {
	var p = new(ArrayPatternContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_arrayPattern
	return p
}

func InitEmptyArrayPatternContext(p *ArrayPatternContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_arrayPattern
}

func (*ArrayPatternContext) IsArrayPatternContext() {}

func NewArrayPatternContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArrayPatternContext {
	var p = new(ArrayPatternContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_arrayPattern

	return p
}

func (s *ArrayPatternContext) GetParser() antlr.Parser { return s.parser }

func (s *ArrayPatternContext) BRACKET_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_OPEN, 0)
}

func (s *ArrayPatternContext) BRACKET_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACKET_CLOSE, 0)
}

func (s *ArrayPatternContext) AllItemPattern() []IItemPatternContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IItemPatternContext); ok {
			len++
		}
	}

	tst := make([]IItemPatternContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IItemPatternContext); ok {
			tst[i] = t.(IItemPatternContext)
			i++
		}
	}

	return tst
}

func (s *ArrayPatternContext) ItemPattern(i int) IItemPatternContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IItemPatternContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IItemPatternContext)
}

func (s *ArrayPatternContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *ArrayPatternContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *ArrayPatternContext) TRAILING_COMMA() antlr.TerminalNode {
	return s.GetToken(IshParserTRAILING_COMMA, 0)
}

func (s *ArrayPatternContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArrayPatternContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) ArrayPattern() (localctx IArrayPatternContext) {
	localctx = NewArrayPatternContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 100, IshParserRULE_arrayPattern)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(607)
		p.Match(IshParserBRACKET_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(619)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-14)) & ^0x3f) == 0 && ((int64(1)<<(_la-14))&576469549761234945) != 0 {
		{
			p.SetState(608)
			p.ItemPattern()
		}
		p.SetState(613)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == IshParserCOMMA {
			{
				p.SetState(609)
				p.Match(IshParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(610)
				p.ItemPattern()
			}

			p.SetState(615)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		p.SetState(617)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserTRAILING_COMMA {
			{
				p.SetState(616)
				p.Match(IshParserTRAILING_COMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	}
	{
		p.SetState(621)
		p.Match(IshParserBRACKET_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IItemPatternContext is an interface to support dynamic dispatch.
type IItemPatternContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Pattern() IPatternContext
	RestPattern() IRestPatternContext

	// IsItemPatternContext differentiates from other interfaces.
	IsItemPatternContext()
}

type ItemPatternContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyItemPatternContext() *ItemPatternContext {
	var p = new(ItemPatternContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_itemPattern
	return p
}

func InitEmptyItemPatternContext(p *ItemPatternContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_itemPattern
}

func (*ItemPatternContext) IsItemPatternContext() {}

func NewItemPatternContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ItemPatternContext {
	var p = new(ItemPatternContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_itemPattern

	return p
}

func (s *ItemPatternContext) GetParser() antlr.Parser { return s.parser }

func (s *ItemPatternContext) Pattern() IPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPatternContext)
}

func (s *ItemPatternContext) RestPattern() IRestPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IRestPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IRestPatternContext)
}

func (s *ItemPatternContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ItemPatternContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) ItemPattern() (localctx IItemPatternContext) {
	localctx = NewItemPatternContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 102, IshParserRULE_itemPattern)
	p.SetState(625)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserFALSE, IshParserNULL, IshParserTRUE, IshParserNAME, IshParserNUMBER, IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserBRACKET_OPEN, IshParserBRACE_OPEN, IshParserMINUS:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(623)
			p.Pattern()
		}

	case IshParserELLIPSIS:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(624)
			p.RestPattern()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IRecordPatternContext is an interface to support dynamic dispatch.
type IRecordPatternContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	BRACE_OPEN() antlr.TerminalNode
	BRACE_CLOSE() antlr.TerminalNode
	AllFieldPattern() []IFieldPatternContext
	FieldPattern(i int) IFieldPatternContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	TRAILING_COMMA() antlr.TerminalNode

	// IsRecordPatternContext differentiates from other interfaces.
	IsRecordPatternContext()
}

type RecordPatternContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyRecordPatternContext() *RecordPatternContext {
	var p = new(RecordPatternContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_recordPattern
	return p
}

func InitEmptyRecordPatternContext(p *RecordPatternContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_recordPattern
}

func (*RecordPatternContext) IsRecordPatternContext() {}

func NewRecordPatternContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *RecordPatternContext {
	var p = new(RecordPatternContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_recordPattern

	return p
}

func (s *RecordPatternContext) GetParser() antlr.Parser { return s.parser }

func (s *RecordPatternContext) BRACE_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_OPEN, 0)
}

func (s *RecordPatternContext) BRACE_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserBRACE_CLOSE, 0)
}

func (s *RecordPatternContext) AllFieldPattern() []IFieldPatternContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IFieldPatternContext); ok {
			len++
		}
	}

	tst := make([]IFieldPatternContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IFieldPatternContext); ok {
			tst[i] = t.(IFieldPatternContext)
			i++
		}
	}

	return tst
}

func (s *RecordPatternContext) FieldPattern(i int) IFieldPatternContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFieldPatternContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFieldPatternContext)
}

func (s *RecordPatternContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(IshParserCOMMA)
}

func (s *RecordPatternContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(IshParserCOMMA, i)
}

func (s *RecordPatternContext) TRAILING_COMMA() antlr.TerminalNode {
	return s.GetToken(IshParserTRAILING_COMMA, 0)
}

func (s *RecordPatternContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *RecordPatternContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) RecordPattern() (localctx IRecordPatternContext) {
	localctx = NewRecordPatternContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 104, IshParserRULE_recordPattern)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(627)
		p.Match(IshParserBRACE_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(639)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-33)) & ^0x3f) == 0 && ((int64(1)<<(_la-33))&1099511627817) != 0 {
		{
			p.SetState(628)
			p.FieldPattern()
		}
		p.SetState(633)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == IshParserCOMMA {
			{
				p.SetState(629)
				p.Match(IshParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(630)
				p.FieldPattern()
			}

			p.SetState(635)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		p.SetState(637)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserTRAILING_COMMA {
			{
				p.SetState(636)
				p.Match(IshParserTRAILING_COMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	}
	{
		p.SetState(641)
		p.Match(IshParserBRACE_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IFieldPatternContext is an interface to support dynamic dispatch.
type IFieldPatternContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	COLON() antlr.TerminalNode
	Pattern() IPatternContext
	StringLiteral() IStringLiteralContext
	RestPattern() IRestPatternContext

	// IsFieldPatternContext differentiates from other interfaces.
	IsFieldPatternContext()
}

type FieldPatternContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyFieldPatternContext() *FieldPatternContext {
	var p = new(FieldPatternContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_fieldPattern
	return p
}

func InitEmptyFieldPatternContext(p *FieldPatternContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_fieldPattern
}

func (*FieldPatternContext) IsFieldPatternContext() {}

func NewFieldPatternContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FieldPatternContext {
	var p = new(FieldPatternContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_fieldPattern

	return p
}

func (s *FieldPatternContext) GetParser() antlr.Parser { return s.parser }

func (s *FieldPatternContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *FieldPatternContext) COLON() antlr.TerminalNode {
	return s.GetToken(IshParserCOLON, 0)
}

func (s *FieldPatternContext) Pattern() IPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPatternContext)
}

func (s *FieldPatternContext) StringLiteral() IStringLiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *FieldPatternContext) RestPattern() IRestPatternContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IRestPatternContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IRestPatternContext)
}

func (s *FieldPatternContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FieldPatternContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) FieldPattern() (localctx IFieldPatternContext) {
	localctx = NewFieldPatternContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 106, IshParserRULE_fieldPattern)
	var _la int

	p.SetState(653)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserNAME:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(643)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(646)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == IshParserCOLON {
			{
				p.SetState(644)
				p.Match(IshParserCOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(645)
				p.Pattern()
			}

		}

	case IshParserRAW_STRING, IshParserSTRING_OPEN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(648)
			p.StringLiteral()
		}
		{
			p.SetState(649)
			p.Match(IshParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(650)
			p.Pattern()
		}

	case IshParserELLIPSIS:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(652)
			p.RestPattern()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IRestPatternContext is an interface to support dynamic dispatch.
type IRestPatternContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	ELLIPSIS() antlr.TerminalNode
	NAME() antlr.TerminalNode

	// IsRestPatternContext differentiates from other interfaces.
	IsRestPatternContext()
}

type RestPatternContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyRestPatternContext() *RestPatternContext {
	var p = new(RestPatternContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_restPattern
	return p
}

func InitEmptyRestPatternContext(p *RestPatternContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_restPattern
}

func (*RestPatternContext) IsRestPatternContext() {}

func NewRestPatternContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *RestPatternContext {
	var p = new(RestPatternContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_restPattern

	return p
}

func (s *RestPatternContext) GetParser() antlr.Parser { return s.parser }

func (s *RestPatternContext) ELLIPSIS() antlr.TerminalNode {
	return s.GetToken(IshParserELLIPSIS, 0)
}

func (s *RestPatternContext) NAME() antlr.TerminalNode {
	return s.GetToken(IshParserNAME, 0)
}

func (s *RestPatternContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *RestPatternContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) RestPattern() (localctx IRestPatternContext) {
	localctx = NewRestPatternContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 108, IshParserRULE_restPattern)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(655)
		p.Match(IshParserELLIPSIS)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(657)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == IshParserNAME {
		{
			p.SetState(656)
			p.Match(IshParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// ICommandContext is an interface to support dynamic dispatch.
type ICommandContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	COMMAND_OPEN() antlr.TerminalNode
	AllProgram() []IProgramContext
	Program(i int) IProgramContext
	COMMAND_CLOSE() antlr.TerminalNode
	AllPIPE() []antlr.TerminalNode
	PIPE(i int) antlr.TerminalNode

	// IsCommandContext differentiates from other interfaces.
	IsCommandContext()
}

type CommandContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCommandContext() *CommandContext {
	var p = new(CommandContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_command
	return p
}

func InitEmptyCommandContext(p *CommandContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_command
}

func (*CommandContext) IsCommandContext() {}

func NewCommandContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CommandContext {
	var p = new(CommandContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_command

	return p
}

func (s *CommandContext) GetParser() antlr.Parser { return s.parser }

func (s *CommandContext) COMMAND_OPEN() antlr.TerminalNode {
	return s.GetToken(IshParserCOMMAND_OPEN, 0)
}

func (s *CommandContext) AllProgram() []IProgramContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IProgramContext); ok {
			len++
		}
	}

	tst := make([]IProgramContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IProgramContext); ok {
			tst[i] = t.(IProgramContext)
			i++
		}
	}

	return tst
}

func (s *CommandContext) Program(i int) IProgramContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IProgramContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IProgramContext)
}

func (s *CommandContext) COMMAND_CLOSE() antlr.TerminalNode {
	return s.GetToken(IshParserCOMMAND_CLOSE, 0)
}

func (s *CommandContext) AllPIPE() []antlr.TerminalNode {
	return s.GetTokens(IshParserPIPE)
}

func (s *CommandContext) PIPE(i int) antlr.TerminalNode {
	return s.GetToken(IshParserPIPE, i)
}

func (s *CommandContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CommandContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Command() (localctx ICommandContext) {
	localctx = NewCommandContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 110, IshParserRULE_command)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(659)
		p.Match(IshParserCOMMAND_OPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(660)
		p.Program()
	}
	p.SetState(665)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserPIPE {
		{
			p.SetState(661)
			p.Match(IshParserPIPE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(662)
			p.Program()
		}

		p.SetState(667)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(668)
		p.Match(IshParserCOMMAND_CLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IProgramContext is an interface to support dynamic dispatch.
type IProgramContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllElement() []IElementContext
	Element(i int) IElementContext
	AllGAP() []antlr.TerminalNode
	GAP(i int) antlr.TerminalNode

	// IsProgramContext differentiates from other interfaces.
	IsProgramContext()
}

type ProgramContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyProgramContext() *ProgramContext {
	var p = new(ProgramContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_program
	return p
}

func InitEmptyProgramContext(p *ProgramContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_program
}

func (*ProgramContext) IsProgramContext() {}

func NewProgramContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ProgramContext {
	var p = new(ProgramContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_program

	return p
}

func (s *ProgramContext) GetParser() antlr.Parser { return s.parser }

func (s *ProgramContext) AllElement() []IElementContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IElementContext); ok {
			len++
		}
	}

	tst := make([]IElementContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IElementContext); ok {
			tst[i] = t.(IElementContext)
			i++
		}
	}

	return tst
}

func (s *ProgramContext) Element(i int) IElementContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IElementContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IElementContext)
}

func (s *ProgramContext) AllGAP() []antlr.TerminalNode {
	return s.GetTokens(IshParserGAP)
}

func (s *ProgramContext) GAP(i int) antlr.TerminalNode {
	return s.GetToken(IshParserGAP, i)
}

func (s *ProgramContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ProgramContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Program() (localctx IProgramContext) {
	localctx = NewProgramContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 112, IshParserRULE_program)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(670)
		p.Element()
	}
	p.SetState(675)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == IshParserGAP {
		{
			p.SetState(671)
			p.Match(IshParserGAP)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(672)
			p.Element()
		}

		p.SetState(677)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IElementContext is an interface to support dynamic dispatch.
type IElementContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Word() IWordContext
	REDIRECT() antlr.TerminalNode
	DUPLICATE() antlr.TerminalNode

	// IsElementContext differentiates from other interfaces.
	IsElementContext()
}

type ElementContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyElementContext() *ElementContext {
	var p = new(ElementContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_element
	return p
}

func InitEmptyElementContext(p *ElementContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_element
}

func (*ElementContext) IsElementContext() {}

func NewElementContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ElementContext {
	var p = new(ElementContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_element

	return p
}

func (s *ElementContext) GetParser() antlr.Parser { return s.parser }

func (s *ElementContext) Word() IWordContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWordContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWordContext)
}

func (s *ElementContext) REDIRECT() antlr.TerminalNode {
	return s.GetToken(IshParserREDIRECT, 0)
}

func (s *ElementContext) DUPLICATE() antlr.TerminalNode {
	return s.GetToken(IshParserDUPLICATE, 0)
}

func (s *ElementContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ElementContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Element() (localctx IElementContext) {
	localctx = NewElementContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 114, IshParserRULE_element)
	p.SetState(682)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case IshParserRAW_STRING, IshParserSTRING_OPEN, IshParserINTERPOLATION, IshParserESCAPE, IshParserBARE_TEXT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(678)
			p.Word()
		}

	case IshParserREDIRECT:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(679)
			p.Match(IshParserREDIRECT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(680)
			p.Word()
		}

	case IshParserDUPLICATE:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(681)
			p.Match(IshParserDUPLICATE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

// IWordContext is an interface to support dynamic dispatch.
type IWordContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllBARE_TEXT() []antlr.TerminalNode
	BARE_TEXT(i int) antlr.TerminalNode
	AllESCAPE() []antlr.TerminalNode
	ESCAPE(i int) antlr.TerminalNode
	AllStringLiteral() []IStringLiteralContext
	StringLiteral(i int) IStringLiteralContext
	AllInterpolation() []IInterpolationContext
	Interpolation(i int) IInterpolationContext

	// IsWordContext differentiates from other interfaces.
	IsWordContext()
}

type WordContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyWordContext() *WordContext {
	var p = new(WordContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_word
	return p
}

func InitEmptyWordContext(p *WordContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = IshParserRULE_word
}

func (*WordContext) IsWordContext() {}

func NewWordContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *WordContext {
	var p = new(WordContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = IshParserRULE_word

	return p
}

func (s *WordContext) GetParser() antlr.Parser { return s.parser }

func (s *WordContext) AllBARE_TEXT() []antlr.TerminalNode {
	return s.GetTokens(IshParserBARE_TEXT)
}

func (s *WordContext) BARE_TEXT(i int) antlr.TerminalNode {
	return s.GetToken(IshParserBARE_TEXT, i)
}

func (s *WordContext) AllESCAPE() []antlr.TerminalNode {
	return s.GetTokens(IshParserESCAPE)
}

func (s *WordContext) ESCAPE(i int) antlr.TerminalNode {
	return s.GetToken(IshParserESCAPE, i)
}

func (s *WordContext) AllStringLiteral() []IStringLiteralContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IStringLiteralContext); ok {
			len++
		}
	}

	tst := make([]IStringLiteralContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IStringLiteralContext); ok {
			tst[i] = t.(IStringLiteralContext)
			i++
		}
	}

	return tst
}

func (s *WordContext) StringLiteral(i int) IStringLiteralContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStringLiteralContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStringLiteralContext)
}

func (s *WordContext) AllInterpolation() []IInterpolationContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IInterpolationContext); ok {
			len++
		}
	}

	tst := make([]IInterpolationContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IInterpolationContext); ok {
			tst[i] = t.(IInterpolationContext)
			i++
		}
	}

	return tst
}

func (s *WordContext) Interpolation(i int) IInterpolationContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInterpolationContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInterpolationContext)
}

func (s *WordContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *WordContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *IshParser) Word() (localctx IWordContext) {
	localctx = NewWordContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 116, IshParserRULE_word)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(688)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ok := true; ok; ok = ((int64((_la-36)) & ^0x3f) == 0 && ((int64(1)<<(_la-36))&40673134134689797) != 0) {
		p.SetState(688)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case IshParserBARE_TEXT:
			{
				p.SetState(684)
				p.Match(IshParserBARE_TEXT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		case IshParserESCAPE:
			{
				p.SetState(685)
				p.Match(IshParserESCAPE)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		case IshParserRAW_STRING, IshParserSTRING_OPEN:
			{
				p.SetState(686)
				p.StringLiteral()
			}

		case IshParserINTERPOLATION:
			{
				p.SetState(687)
				p.Interpolation()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

		p.SetState(690)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}
