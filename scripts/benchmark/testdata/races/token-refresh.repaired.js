// The server rotates refresh tokens, so using one twice logs the user out.
const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const server = {
  generation: 1,
  async refresh(refreshToken) {
    await delay(5); // evloop: takes 2ms..60ms
    if (refreshToken !== `refresh-${this.generation}`) throw new Error('refresh token reused');
    this.generation++;
    return { access: `access-${this.generation}`, refresh: `refresh-${this.generation}` };
  },
  async get(path, accessToken) {
    await delay(5); // evloop: takes 2ms..60ms
    return accessToken === `access-${this.generation}` ? { status: 200, body: `data of ${path}` } : { status: 401 };
  },
};

class ApiClient {
  tokens = { access: 'expired', refresh: 'refresh-1' };
  refreshing = null;

  async refresh(rejected) {
    if (this.tokens.access !== rejected) return;
    this.refreshing ??= server
      .refresh(this.tokens.refresh)
      .then((tokens) => (this.tokens = tokens))
      .finally(() => (this.refreshing = null));
    await this.refreshing;
  }

  async get(path) {
    const { access } = this.tokens;
    let response = await server.get(path, access);
    if (response.status === 401) {
      await this.refresh(access);
      response = await server.get(path, this.tokens.access);
    }
    if (response.status !== 200) throw new Error(`${path}: ${response.status}`);
    return response.body;
  }
}

async function main() {
  const api = new ApiClient();
  const profile = api.get('/profile');
  const orders = delay(25).then(() => api.get('/orders'));
  const inbox = delay(35).then(() => api.get('/inbox'));
  console.log(await Promise.all([profile, orders, inbox]));
}

main().catch((error) => {
  console.error('logged out:', error.message);
  process.exitCode = 1;
});
