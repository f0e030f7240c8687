import { defineConfig, passthroughImageService } from 'astro/config';
import starlight from '@astrojs/starlight';

const locales = { root: { label: 'English', lang: 'en' }, de: { label: 'Deutsch' } };

export default defineConfig({
  image: { service: passthroughImageService() },
  redirects: { '/old': '/moved/' },
  integrations: [starlight({ title: 'Kettle', pagefind: false, locales })],
});
