package dialect

func loadDocusaurus(*Project, string) error { return errNoProject }
