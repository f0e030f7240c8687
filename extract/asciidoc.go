package extract

func parseAsciiDoc(*Document, Options) error { return nil }
