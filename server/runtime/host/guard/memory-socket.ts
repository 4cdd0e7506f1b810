import { Socket } from "node:net";

/** One end of a connection that never leaves the process. */
export class MemorySocket extends Socket {
  private peer: MemorySocket | undefined;
  private hasEnded = false;

  static pair(): [MemorySocket, MemorySocket] {
    const [near, far] = [new MemorySocket(), new MemorySocket()];
    [near.peer, far.peer] = [far, near];
    return [near, far];
  }

  /** Some clients write nothing until their socket says that it is connected. */
  announceConnected(isSecure: boolean): void {
    Object.assign(this, { connecting: true }, isSecure && { encrypted: true, authorized: true, alpnProtocol: false });
    setImmediate(() => {
      Object.assign(this, { connecting: false });
      if (!this.destroyed)
        for (const event of ["connect", "ready", ...(isSecure ? ["secureConnect"] : [])]) this.emit(event);
    });
  }

  override _read(): void {
    // The other end pushes what it writes.
  }

  override _write(chunk: string | Buffer, encoding: BufferEncoding, done: () => void): void {
    this._writev([{ chunk, encoding }], done);
  }

  override _writev(chunks: { chunk: string | Buffer; encoding: BufferEncoding }[], done: () => void): void {
    const parts = chunks.map(({ chunk, encoding }) =>
      typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk,
    );
    this.deliver(Buffer.concat(parts), done);
  }

  override _final(done: () => void): void {
    this.deliver(null, done);
  }

  override _destroy(error: Error | null, done: (error?: Error | null) => void): void {
    this.deliver(null);
    super._destroy(error, done);
  }

  /** With no handle, there is nothing that could keep the process alive. */
  override ref(): this {
    return this;
  }

  override unref(): this {
    return this;
  }

  /** Null ends the stream. */
  private deliver(bytes: Buffer | null, done?: () => void): void {
    setImmediate(() => {
      const { peer } = this;
      if (peer && !peer.destroyed && !this.hasEnded) {
        this.hasEnded = bytes === null;
        // Traffic in either direction restarts a socket's idle timeout.
        for (const each of [this, peer]) if (each.timeout) each.setTimeout(each.timeout);
        peer.push(bytes);
      }
      done?.();
    });
  }
}
