"""Still pictures: text and SVG boards, matplotlib trees and towers."""
