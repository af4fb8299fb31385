import driver from 'cassandra-driver';

/**
 * Cassandra's login sends the password as it is, and the driver logs in to every node that it learns of, not only to the one
 * that was named. So each node is judged as it asks.
 */
export class Login extends driver.auth.PlainTextAuthProvider {
  /** The last node that asked and was not told. */
  withheldFrom: string | undefined;

  constructor(
    readonly user: string,
    password: string,
    private readonly mayTell: (host: string) => boolean,
  ) {
    super(user, password);
  }

  override newAuthenticator(endpoint: string, name: string): driver.auth.Authenticator {
    const authenticator = super.newAuthenticator(endpoint, name);
    const host = endpoint.slice(0, endpoint.lastIndexOf(':'));
    if (this.mayTell(host)) return authenticator;
    this.withheldFrom = host;
    authenticator.initialResponse = (done) => done(new Error('The password was withheld.'));
    return authenticator;
  }
}
