//! TLS with the certificates of `--ca-cert`. One of them may be the server's own, which rustls refuses by
//! itself, and ureq takes no other verifier: hence a connector of our own.

use std::io::{Read, Write};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore, SignatureScheme,
    StreamOwned,
};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport, TransportAdapter,
};

pub fn provider() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is far lighter to build than aws-lc")]
    Arc::new(rustls::crypto::ring::default_provider())
}

/// Trusts these certificates and no others, each as an authority and as a server's own.
#[derive(Debug)]
pub struct Trusted(Arc<ClientConfig>);

impl Trusted {
    /// An error follows the name of the file.
    pub fn from_pem(pem: &str) -> Result<Trusted, String> {
        let given: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem.as_bytes()).collect();
        let given = given.map_err(|error| format!("is not PEM: {error}"))?;
        if given.is_empty() {
            return Err("has no `BEGIN CERTIFICATE` in it".to_owned());
        }
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(given.iter().cloned());
        let by_authority = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider()).build();
        let by_authority = by_authority.map_err(|_| "has only certificates that are damaged")?;
        let config = ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions();
        let config = config.expect("ring has them all").dangerous();
        let verifier = Arc::new(Verifier { given, by_authority });
        Ok(Trusted(Arc::new(config.with_custom_certificate_verifier(verifier).with_no_client_auth())))
    }
}

#[derive(Debug)]
struct Verifier {
    given: Vec<CertificateDer<'static>>,
    by_authority: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        use CertificateError::{NotValidForNameContext, Other, UnknownIssuer};
        use rustls::Error::InvalidCertificate;
        match self.by_authority.verify_server_cert(certificate, chain, name, ocsp, now) {
            // Its dates have passed the check by then. `Other` is for calling itself an authority, as OpenSSL's do.
            Err(InvalidCertificate(Other(_) | UnknownIssuer | NotValidForNameContext { .. }))
                if self.given.contains(certificate) =>
            {
                match verify_server_name(&certificate.try_into()?, name) {
                    // One that lists no hosts is known by being this very certificate.
                    Err(InvalidCertificate(NotValidForNameContext { presented, .. })) if presented.is_empty() => {}
                    named => named?,
                }
                Ok(ServerCertVerified::assertion())
            }
            verified => verified,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.by_authority.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.by_authority.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.by_authority.supported_verify_schemes()
    }
}

impl<Plain: Transport> Connector<Plain> for Trusted {
    type Out = Either<Plain, Encrypted>;

    fn connect(&self, details: &ConnectionDetails, plain: Option<Plain>) -> Result<Option<Self::Out>, ureq::Error> {
        let Some(plain) = plain else { return Ok(None) };
        // The connection to a proxy comes through here too.
        if !details.needs_tls() {
            return Ok(Some(Either::A(plain)));
        }
        let host = details.uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let name = host.try_into().map_err(|_| ureq::Error::Tls("the host's name is not valid"))?;
        let socket = TransportAdapter::new(Box::new(plain) as Box<dyn Transport>, Arc::clone(&details.current_time));
        let stream = StreamOwned::new(ClientConnection::new(Arc::clone(&self.0), name)?, socket);
        let buffers = LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
        Ok(Some(Either::B(Encrypted { stream, buffers })))
    }
}

/// It shakes hands when it is first written to.
pub struct Encrypted {
    stream: StreamOwned<ClientConnection, TransportAdapter>,
    buffers: LazyBuffers,
}

impl Transport for Encrypted {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        Ok(self.stream.write_all(&self.buffers.output()[..amount]).and_then(|()| self.stream.flush())?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        let received = self.stream.read(self.buffers.input_append_buf())?;
        self.buffers.input_appended(received);
        Ok(received != 0)
    }

    fn is_open(&mut self) -> bool {
        self.stream.sock.get_mut().is_open()
    }

    fn is_tls(&self) -> bool {
        true
    }
}

impl std::fmt::Debug for Encrypted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.stream.conn.fmt(f)
    }
}
