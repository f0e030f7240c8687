package config

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

type jsToken struct {
	kind js.TokenType
	text string
	line int
	// last is the index of the token that closes a bracket, and else its own.
	last  int
	depth int
}

// jsTokens uses the lexer alone, since that also reads TypeScript.
func jsTokens(text []byte) (tokens []jsToken, err error) {
	lexer, line := js.NewLexer(parse.NewInputBytes(bytes.Clone(text))), 1
	var open []int
	for {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && (len(tokens) == 0 || !tokens[len(tokens)-1].endsOperand()) {
			kind, data = lexer.RegExp()
		}
		t := jsToken{kind, string(data), line, len(tokens), len(open)}
		line += bytes.Count(data, []byte("\n"))
		switch kind {
		case js.ErrorToken:
			if !errors.Is(lexer.Err(), io.EOF) {
				return nil, &Error{t.line, "it is not valid JavaScript"}
			} else if len(open) > 0 {
				return nil, &Error{tokens[open[len(open)-1]].line, "it is not valid JavaScript: a bracket is never closed"}
			}
			return tokens, nil
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
			continue
		case js.OpenBraceToken, js.OpenBracketToken, js.OpenParenToken, js.TemplateStartToken:
			open = append(open, len(tokens))
		case js.CloseBraceToken, js.CloseBracketToken, js.CloseParenToken, js.TemplateEndToken:
			if len(open) == 0 || tokens[open[len(open)-1]].closer() != kind {
				return nil, &Error{t.line, "it is not valid JavaScript: a bracket closes nothing"}
			}
			tokens[open[len(open)-1]].last, open = len(tokens), open[:len(open)-1]
		}
		tokens = append(tokens, t)
	}
}

func (t jsToken) closer() js.TokenType {
	switch t.kind {
	case js.OpenBraceToken:
		return js.CloseBraceToken
	case js.OpenBracketToken:
		return js.CloseBracketToken
	case js.OpenParenToken:
		return js.CloseParenToken
	}
	return js.TemplateEndToken
}

// endsOperand reports whether a slash after the token divides, and starts no regular expression.
func (t jsToken) endsOperand() bool {
	return js.IsIdentifier(t.kind) || js.IsNumeric(t.kind) || t.isString() || t.text == ")" || t.text == "]" || t.text == "}" || t.text == "<"
}

func (t jsToken) isString() bool { return t.kind == js.StringToken || t.kind == js.TemplateToken }

// unquoted returns the value of a string, and the text of any other token.
func (t jsToken) unquoted() string {
	if !t.isString() || len(t.text) < 2 {
		return t.text
	}
	var b strings.Builder
	for rest := t.text[1 : len(t.text)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, 0)
		if err != nil { // an escape that Go lacks stands for its character
			r, tail = rune(rest[min(1, len(rest)-1)]), rest[min(2, len(rest)):]
		}
		b.WriteRune(r)
		rest = tail
	}
	return b.String()
}
