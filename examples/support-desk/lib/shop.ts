const DEFAULT_URL = "https://shop.example/api";

/** A client for the shop's REST API. */
export class Shop {
  constructor(private readonly env: Record<string, string | undefined>) {}

  order(id: string): Promise<unknown> {
    return this.request("GET", `/orders/${encodeURIComponent(id)}`);
  }

  refund(id: string, cents: number): Promise<unknown> {
    return this.request("PUT", `/orders/${encodeURIComponent(id)}/refund`, { cents });
  }

  private async request(method: string, route: string, body?: object): Promise<unknown> {
    const response = await fetch(`${this.env.SHOP_URL ?? DEFAULT_URL}${route}`, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`The shop answered ${response.status}.`);
    return response.json();
  }
}
