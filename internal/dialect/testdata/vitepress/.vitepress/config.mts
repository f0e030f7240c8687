import { defineConfig, type UserConfig } from 'vitepress'

const shared: UserConfig = { srcExclude: ['parts/**'] }

export default defineConfig({
  ...shared,
  srcDir: 'src',
  rewrites: { 'packages/:name/docs/:rest*': ':name/:rest*', 'old.md': 'new.md' },
})
