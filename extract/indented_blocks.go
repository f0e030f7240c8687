package extract

func takeIndentedBlocks(*draft) {}
