package dialect

func loadVitePress(*Project, string) error { return errNoProject }
