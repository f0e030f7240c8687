package dialect

func loadMkDocs(*Project, string) error { return errNoProject }
