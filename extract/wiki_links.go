package extract

func takeWikiLinks(*draft) {}
