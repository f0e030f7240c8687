package dialect

func loadObsidian(*Project, string) error { return errNoProject }
