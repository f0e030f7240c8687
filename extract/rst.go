package extract

func parseRST(*Document, Options) error { return nil }
