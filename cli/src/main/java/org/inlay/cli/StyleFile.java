package org.inlay.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads an SLD file for {@code inlay publish} to send to GeoServer. */
final class StyleFile {
  private StyleFile() {}

  /** Reads XML in whatever encoding it declares, as ASCII that no GeoServer can misread. */
  static String read(Path file) throws IOException {
    StringWriter text = new StringWriter();
    try (InputStream in = Files.newInputStream(file)) {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
      parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      DocumentBuilder parser = parsers.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      Transformer copier = TransformerFactory.newDefaultInstance().newTransformer();
      copier.setOutputProperty(OutputKeys.ENCODING, "US-ASCII");
      copier.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      copier.transform(
          new DOMSource(parser.parse(in).getDocumentElement()), new StreamResult(text));
    } catch (SAXException | ParserConfigurationException | TransformerException e) {
      String line = e instanceof SAXParseException at ? ": line " + at.getLineNumber() : "";
      throw new IOException(file + line + ": not an SLD file: " + e.getMessage(), e);
    }
    return text.toString();
  }
}
