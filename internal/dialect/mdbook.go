package dialect

func loadMdBook(*Project, string) error { return errNoProject }
