package dialect

func loadSphinx(*Project, string) error { return errNoProject }
