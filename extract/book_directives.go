package extract

func takeBookDirectives(*draft) {}
