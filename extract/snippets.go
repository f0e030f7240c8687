package extract

func takeSnippets(*draft) {}
