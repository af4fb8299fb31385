/** The driver's errors, in words that say what to do. */
import driver from 'cassandra-driver';
import { type ErrorCode, Refusal } from '../../engine/index.ts';

const { errors, types } = driver;
const codes = types.responseErrorCodes;

const CLASSES: Readonly<Record<number, ErrorCode>> = {
  [codes.syntaxError]: 'syntax',
  [codes.invalid]: 'invalid',
  [codes.configError]: 'config',
  [codes.alreadyExists]: 'already_exists',
  [codes.unauthorized]: 'unauthorized',
  [codes.unavailableException]: 'unavailable',
  [codes.readTimeout]: 'read_timeout',
  [codes.writeTimeout]: 'write_timeout',
  [codes.readFailure]: 'read_failure',
  [codes.writeFailure]: 'write_failure',
  [codes.functionFailure]: 'function_failure',
  [codes.truncateError]: 'truncate',
};

/** The driver wraps the error of each node that it tried. */
function causeOf(error: unknown): NodeJS.ErrnoException {
  const inner = error instanceof errors.NoHostAvailableError ? Object.values(error.innerErrors ?? {})[0] : undefined;
  return (inner instanceof Error ? inner : error) as NodeJS.ErrnoException;
}

/** Why a statement failed. A refusal keeps the cluster's own words. */
export function refusalOf(error: unknown): Refusal {
  const cause = causeOf(error);
  if (cause instanceof errors.ResponseError) return new Refusal(CLASSES[cause.code] ?? 'server', cause.message);
  if (error instanceof errors.NoHostAvailableError) {
    return new Refusal('unavailable', 'No node of the local data centre can be reached.', {
      why: 'The statement was not sent. Ringside keeps trying to connect, and carries on when a node answers.',
    });
  }
  const what = cause instanceof errors.OperationTimedOutError ? 'The node took too long' : 'The connection was lost';
  return new Refusal('write_failure', `${what}, and no answer came.`, {
    why: `The statement may have run. If it writes, check what it did before you run it again. (${cause.message})`,
  });
}

/** Why the first connection failed. */
export function whyNotConnected(
  error: unknown,
  address: string,
  { user, tls }: { user?: string; tls?: unknown },
): string {
  const cause = causeOf(error);
  const { message, code = '' } = cause;
  if (cause instanceof errors.AuthenticationError) {
    return user === undefined
      ? `${address} asks for a user name and a password. Give the name with --user.`
      : `${address} did not let ${user} in. ${message}`;
  }
  if (/could be resolved/.test(message)) return `No address was found for ${address}. Check the spelling.`;
  if (code === 'ECONNREFUSED') return `Nothing listens at ${address}. Check the host and the native protocol's port.`;
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return `The certificate of ${address} is for another name. If that name is right, give it with --tls-name. ${message}`;
  if (/CERT|SIGNATURE|ISSUER/.test(code) && !/ALERT/.test(code))
    return `The certificate of ${address} is not trusted: ${message}. Give its authority's certificate with --ca.`;
  if (/ALERT/.test(code) && /CERTIFICATE/.test(code))
    return `${address} wants a client certificate that it trusts. Give one with --cert and --key.`;
  if (
    /^E(?:HOST|NET)UNREACH$/.test(code) ||
    /^Connection timeout/.test(message) ||
    cause instanceof errors.OperationTimedOutError
  )
    return `${address} did not answer as Cassandra does. Check the host, the port, any firewall, and whether it ${tls ? 'uses TLS' : 'needs --tls'}.`;
  const hint = tls ? 'It may not use TLS, or not be Cassandra.' : 'It may need --tls, or not be Cassandra.';
  return `The connection to ${address} failed: ${message.trim().split('\n')[0]}. ${hint}`;
}
