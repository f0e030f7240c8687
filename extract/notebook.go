package extract

func parseNotebook(*Document, Options) error { return nil }
