import type {Config} from '@docusaurus/types';

const config: Config = {
  title: 'Kettle',
  url: 'https://kettle.example',
  baseUrl: '/',
  onBrokenLinks: 'warn',
  presets: [['classic', {docs: {routeBasePath: 'manual'}} satisfies object]],
  plugins: [['@docusaurus/plugin-client-redirects', {redirects: [{from: '/old', to: '/manual/install'}]}]],
};

export default config;
