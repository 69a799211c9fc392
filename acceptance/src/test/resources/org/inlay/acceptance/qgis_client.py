"""Uses the layers as a QGIS user would, and prints what QGIS saw as JSON.

Arguments: the WMS address, the WFS address, a folder for the pictures.
"""
import json
import os
import sys
import tempfile

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from qgis.core import (
    QgsApplication, QgsCoordinateReferenceSystem, QgsFeatureRequest, QgsMapRendererSequentialJob,
    QgsMapSettings, QgsRaster, QgsRasterLayer, QgsRectangle, QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QColor

SIDE = 300
# Each view has one feature at its centre and nothing at its lower left corner.
SCENES = {
    "france": ("countries", "name", "EPSG:4326", (-7, 44, 11, 50)),
    "east-of-dateline": ("countries", "name", "EPSG:4326", (-179.5, 62, -173.5, 72)),
    "projected": ("plots", "label", "EPSG:32633", (502850, 5803850, 503950, 5804950)),
    "overture": ("overture", "names.primary", "EPSG:4326", (13.0085, 52.0085, 13.0195, 52.0195)),
}


def valid(layer):
    if not layer.isValid():
        sys.exit(f"QGIS cannot add {layer.source()}: {layer.error().summary()}")
    return layer


def wms_layer(version, name, crs):
    url = f"{wms}?version%3D{version}"
    return valid(QgsRasterLayer(f"url={url}&layers={name}&styles=&format=image/png&crs={crs}", name, "wms"))


def wfs_layer(name, options):
    return valid(QgsVectorLayer(f"url='{wfs}' typename='inlay:{name}' version='2.0.0' {options}", name, "WFS"))


def identify_wms(layer, extent):
    answer = layer.dataProvider().identify(extent.center(), QgsRaster.IdentifyFormatFeature, extent, SIDE, SIDE)
    return [feature for stores in answer.results().values() for store in stores for feature in store.features()]


def identify_wfs(layer, extent):
    click = extent.scaled(1 / SIDE)
    return layer.getFeatures(QgsFeatureRequest(click).setFlags(QgsFeatureRequest.ExactIntersect))


def draw(layer, crs, extent, picture):
    settings = QgsMapSettings()
    settings.setLayers([layer])
    settings.setDestinationCrs(QgsCoordinateReferenceSystem(crs))
    settings.setOutputSize(QSize(SIDE, round(SIDE * extent.height() / extent.width())))
    settings.setExtent(extent)
    settings.setBackgroundColor(QColor(0, 0, 0, 0))
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    image = job.renderedImage()
    image.save(os.path.join(pictures, picture))
    return {
        "centre_drawn": image.pixelColor(image.width() // 2, image.height() // 2).alpha() > 0,
        "corner_drawn": image.pixelColor(5, image.height() - 5).alpha() > 0,
    }


def look():
    seen = {"wms-1.1.1": {}, "wms-1.3.0": {}, "wfs": {}, "paged": {}}
    for scene, (name, column, crs, corners) in SCENES.items():
        extent = QgsRectangle(*corners)
        for protocol, layer, identify in [
            ("wms-1.1.1", wms_layer("1.1.1", name, crs), identify_wms),
            ("wms-1.3.0", wms_layer("1.3.0", name, crs), identify_wms),
            ("wfs", wfs_layer(name, "restrictToRequestBBOX='1'"), identify_wfs),
        ]:
            result = draw(layer, crs, extent, f"{scene}-{protocol}.png")
            result["identified"] = [feature[column] for feature in identify(layer, extent)]
            seen[protocol][scene] = result
        if name not in seen["paged"]:
            paged = wfs_layer(name, "pagingEnabled='true' pageSize='100'")
            seen["paged"][name] = [feature[column] for feature in paged.getFeatures()]
    return seen


wms, wfs, pictures = sys.argv[1:]
os.makedirs(pictures, exist_ok=True)
with tempfile.TemporaryDirectory() as profile:
    application = QgsApplication([], False, profile)
    application.initQgis()
    print(json.dumps(look()), flush=True)
    application.exitQgis()
